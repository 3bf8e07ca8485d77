package dev.barrow.drift;

import java.util.List;

/**
 * A set of junk in a divided table, which becomes a finding once its rows have been counted.
 *
 * @param pValue NaN if it needed no test
 */
record JunkSet(
    JunkRule rule, List<Finding.Subject> subjects, double pValue, Criterion.Reason reason) {
  static JunkSet of(JunkRule rule, JunkCandidates.Significant found, Criterion.Reason reason) {
    return new JunkSet(rule, found.candidate().subjects(), found.pValue(), reason);
  }

  Finding finding(long rows, long otherRows) {
    return Finding.of(Finding.Kind.JUNK, subjects, reason.of(rows, otherRows)).tested(pValue);
  }
}
