/** JMH benchmarks on the workloads that the native harness saves. */
@NullMarked
package dev.barrow.bench;

import org.jspecify.annotations.NullMarked;
