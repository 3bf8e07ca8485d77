package dev.barrow.drift;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The tests on the rows that are not junk, and the findings that they lead to. */
final class Changes {
  /** After so many causes among the links, a reader has enough to go on. */
  private static final int MOST_LINK_CAUSES = 5;

  private final Examination examination;
  private final ComparisonOptions options;
  private final Thresholds thresholds;
  private final Ledger ledger;
  private final List<Finding> findings = new ArrayList<>();

  /** The largest size that a significant test led to, whether or not it became a finding. */
  private final Map<Measure, Double> sizes = new HashMap<>();

  /** A corrected p-value up to this makes a finding. */
  private final double threshold;

  private final double pValue;

  Changes(
      Examination examination,
      Duplicates duplicates,
      ComparisonOptions options,
      Thresholds thresholds) {
    this.thresholds = thresholds;
    this.examination = examination;
    this.options = options;
    ledger = new Ledger(options.looks());
    ledger.countAndRecord(duplicates.evidence());
    for (ColumnProfile profile : examination.profiles()) {
      profile.missingEvidence().ifPresent(ledger::countAndRecord);
      profile.valueEvidence().forEach(ledger::countAndRecord);
    }
    List<LinkTests> linkTests = examination.links().tests();
    linkTests.forEach(tests -> tests.enterIn(ledger));
    pValue = ledger.pValue();
    // Several tests may be significant only together, and then the strongest speaks for them.
    threshold = Math.max(options.level(), ledger.leastAdjusted());
    if (pValue <= options.level()) {
      addColumns(duplicates);
      addLinks(linkTests);
    }
  }

  private void addColumns(Duplicates duplicates) {

    add(List.of(duplicates.evidence()), () -> duplicates.finding(options.tolerance()));
    for (ColumnProfile profile : examination.profiles()) {
      add(
          profile.missingEvidence().stream().toList(),
          () -> profile.missingFinding(options.tolerance()));
      add(profile.valueEvidence(), () -> profile.valueFinding(options.tolerance()));
    }
  }

  private double leastOf(List<Evidence> evidence) {
    return evidence.stream().mapToDouble(ledger::adjusted).min().orElse(1);
  }

  private double reported(double adjusted) {
    return adjusted > options.level() ? pValue : adjusted;
  }

  private void add(List<Evidence> evidence, Supplier<Finding> finding) {
    double least = leastOf(evidence);
    if (least <= threshold) {
      findings.add(judged(finding.get(), least));
    }
  }

  private Finding judged(Finding finding, double adjusted) {
    sizes.merge(
        Measure.of(finding, examination.columns()), finding.size().orElseThrow(), Math::max);
    return thresholds.applyTo(finding.tested(reported(adjusted)), examination.columns());
  }

  /**
   * A column that changed disturbs the residuals of all that it predicts. So each cause leaves the
   * model, and the rest is tested again.
   */
  private void addLinks(List<LinkTests> withAllColumns) {
    Set<Integer> causes = new HashSet<>();
    findings.stream()
        .filter(Finding::isChange)
        .forEach(finding -> Arrays.stream(finding.places()).forEach(causes::add));
    for (int round = 0; round < MOST_LINK_CAUSES; round++) {
      OptionalInt cause =
          addUntilCause(
              causes.isEmpty() ? withAllColumns : examination.links().without(causes).tests());
      if (cause.isEmpty()) {
        return;
      }
      causes.add(cause.getAsInt());
    }
  }

  /** Adds findings, the strongest first, until one is not small. */
  private OptionalInt addUntilCause(List<LinkTests> tests) {
    List<LinkTests.Result> results =
        tests.stream()
            .flatMap(each -> each.results().stream())
            .sorted(Comparator.comparingDouble(result -> ledger.logAdjusted(result.evidence())))
            .toList();
    List<Finding> small = new ArrayList<>();
    for (LinkTests.Result result : results) {
      double adjusted = ledger.adjusted(result.evidence());
      if (adjusted > threshold) {
        break;
      }
      LinkExplanation.Explained explained =
          new LinkExplanation(result, results, examination, options.tolerance(), thresholds)
              .explained();
      Finding finding = judged(explained.finding(), adjusted);
      if (!finding.isSmall()) {
        findings.removeIf(other -> other.isSmall() && areAlike(other, finding));
        findings.add(finding);
        return OptionalInt.of(explained.culprit());
      }
      small.add(finding);
    }
    // Small changes of columns leave traces in the links, which would add nothing to the report.
    if (!small.isEmpty() && findings.stream().noneMatch(Finding::isSmall)) {
      findings.add(small.get(0));
    }
    return OptionalInt.empty();
  }

  private static boolean areAlike(Finding first, Finding second) {
    return first.kind() == second.kind() && Arrays.equals(first.places(), second.places());
  }

  /** Returns what is more than independent rows would differ by. */
  List<Finding> findings() {
    return findings;
  }

  /** Returns the findings that are also more than healthy periods differ by. */
  List<Finding> unusualFindings() {
    return findings.stream()
        .filter(each -> each.pValue().orElseThrow() <= options.level())
        .toList();
  }

  Map<Measure, Double> sizes() {
    return sizes;
  }

  /**
   * Returns the places of the columns that changed by themselves: in their gaps, or by this size.
   */
  Set<Integer> changedColumns(double size) {
    return findings.stream()
        .filter(finding -> finding.places().length == 1)
        .filter(
            finding -> finding.size().orElse(0) >= size || finding.kind() == Finding.Kind.MISSING)
        .map(finding -> finding.places()[0])
        .collect(Collectors.toSet());
  }

  /** Returns the places of the columns whose values or links changed by at least this size. */
  Set<Integer> columnsChangedBy(double size) {
    return findings.stream()
        .filter(
            finding -> finding.kind() != Finding.Kind.MISSING && finding.size().orElse(0) >= size)
        .flatMap(finding -> Arrays.stream(finding.places()).boxed())
        .collect(Collectors.toSet());
  }

  boolean has(Finding finding) {
    return findings.stream().anyMatch(own -> areAlike(own, finding));
  }

  double pValue() {
    return Math.max(
        pValue,
        sizes.entrySet().stream()
            .mapToDouble(size -> thresholds.pValueOf(size.getKey(), size.getValue()))
            .min()
            .orElse(0));
  }

  long tests() {
    return ledger.tests();
  }

  /** Returns each shared column's summary. */
  List<ColumnChange> columns() {
    double[] ofFindings = new double[examination.profiles().size()];
    Arrays.fill(ofFindings, Double.POSITIVE_INFINITY);
    for (Finding finding : unusualFindings()) {
      if (finding.places().length == 1) {
        int place = finding.places()[0];
        ofFindings[place] = Math.min(ofFindings[place], finding.pValue().orElse(0));
      }
    }
    return examination.profiles().stream()
        .map(profile -> {
          double ofFinding = ofFindings[profile.column().place()];
          Measure values = Measure.of(Measure.Aspect.VALUES, profile.column());
          Measure missing = Measure.of(Measure.Aspect.MISSING, profile.column());
          double own =
              Math.min(
                  Math.max(
                      leastOf(profile.valueEvidence()),
                      thresholds.pValueOf(values, profile.size())),
                  Math.max(
                      leastOf(profile.missingEvidence().stream().toList()),
                      thresholds.pValueOf(missing, profile.missingSize())));
          return new ColumnChange(
              profile,
              Math.max(options.tolerance(), thresholds.of(values)),
              Math.min(own, ofFinding),
              Double.isFinite(ofFinding));
        })
        .toList();
  }
}
