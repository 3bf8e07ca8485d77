/** Results as text, JSON, CSV and HTML. Start at {@link dev.barrow.report.ComparisonReport}. */
@NullMarked
package dev.barrow.report;

import org.jspecify.annotations.NullMarked;
