package dev.barrow;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of the layers in docs/contributing.md. Each module has a test that applies them. */
public final class Architecture {
  private static final String[] HIDDEN = {"dev.barrow.internal..", "dev.barrow.access.."};

  /** The packages of the core, from the bottom. Each may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "dev.barrow.spi..",
          "dev.barrow.internal.bridge..",
          "dev.barrow.internal",
          "dev.barrow.internal..",
          "dev.barrow",
          "dev.barrow.access..",
          "dev.barrow.table..",
          "dev.barrow.estimate..",
          "dev.barrow.hypothesis..",
          "dev.barrow.drift..");

  private Architecture() {}

  /** Checks the product classes of the module that {@code member} belongs to. */
  public static void check(Class<?> member) {
    JavaClasses classes =
        new ClassFileImporter()
            .importUrl(member.getProtectionDomain().getCodeSource().getLocation());
    assertThat(classes.contain(member)).isTrue();
    slices().matching("dev.(**)").should().beFreeOfCycles().check(classes);
    leavesTheHostAlone().check(classes);
    assertThat(classes.stream().flatMap(Architecture::hiddenTypesShownBy))
        .as("internal types in public signatures")
        .isEmpty();
    if (classes.contain(Sample.class)) {
      checkCore(classes);
    } else {
      noClasses()
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(HIDDEN)
          .orShould()
          .dependOnClassesThat()
          .resideInAPackage("dev.barrow.presets.cpu..")
          .check(classes);
    }
  }

  private static void checkCore(JavaClasses classes) {
    assertThat(classes).as("classes in no layer").allMatch(each -> layerOf(each) >= 0);
    assertThat(
            classes.stream()
                .flatMap(each -> each.getDirectDependenciesFromSelf().stream())
                .filter(use -> layerOf(use.getTargetClass()) > layerOf(use.getOriginClass())))
        .as("uses of a higher layer")
        .isEmpty();
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.barrow.internal.bridge")
        .should()
        .dependOnClassesThat(resideInAnyPackage("dev.barrow.presets..", "org.bytedeco.."))
        .check(classes);
    assertThat(classes.stream().filter(Architecture::bringsInData))
        .isNotEmpty()
        .as("classes that bring in data without installing the public exceptions")
        .allMatch(each ->
            each.getMethodCallsFromSelf().stream()
                .anyMatch(call -> call.getTargetOwner().isEquivalentTo(PublicExceptions.class)));
  }

  private static int layerOf(JavaClass type) {
    return IntStream.range(0, LAYERS.size())
        .filter(layer -> resideInAPackage(LAYERS.get(layer)).test(type.getBaseComponentType()))
        .findFirst()
        .orElse(-1);
  }

  private static boolean bringsInData(JavaClass type) {
    return type.getPackageName().equals("dev.barrow")
        && type.getAccessesFromSelf().stream()
            .anyMatch(access ->
                nameOf(access)
                    .matches(
                        ".*bridge\\.(Numbers\\.(copyOf|borrow).*|OpenDevice\\.(<init>|standard))"));
  }

  private static ArchRule leavesTheHostAlone() {
    String forbidden =
        String.join(
            "|",
            "java.lang.(System|Runtime|management.MemoryMXBean).gc",
            "java.nio.ByteBuffer.allocateDirect",
            "java.util.stream.\\w+.parallel",
            ".*\\.parallelStream",
            "java.util.Arrays.parallel\\w+",
            "java.util.concurrent.ForkJoinPool.commonPool");
    return noClasses()
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "it can force a collection, or uses the common pool",
                access -> nameOf(access).matches(forbidden) || isAsyncWithoutExecutor(access)));
  }

  private static boolean isAsyncWithoutExecutor(JavaAccess<?> access) {
    return nameOf(access).matches("java.util.concurrent.Complet\\w+.\\w+Async")
        && !access.getTarget().getFullName().endsWith("Executor)");
  }

  private static String nameOf(JavaAccess<?> access) {
    return access.getTargetOwner().getName() + "." + access.getName();
  }

  private static Stream<String> hiddenTypesShownBy(JavaClass type) {
    if (!isVisible(type.getModifiers())
        || resideInAnyPackage(HIDDEN).test(type)
        || !type.getEnclosingClass().map(outer -> isVisible(outer.getModifiers())).orElse(true)) {
      return Stream.empty();
    }
    List<JavaType> shown = new ArrayList<>(type.getInterfaces());
    type.getSuperclass().ifPresent(shown::add);
    shown.addAll(type.getAllRawSuperclasses());
    shown.addAll(type.getTypeParameters());
    for (JavaMember member : type.getMembers()) {
      if (isVisible(member.getModifiers())) {
        shown.addAll(member.getAllInvolvedRawTypes());
        if (member instanceof JavaCodeUnit code) {
          shown.addAll(code.getExceptionTypes());
        }
      }
    }
    return shown.stream()
        .flatMap(each -> each.getAllInvolvedRawTypes().stream())
        .filter(resideInAnyPackage(HIDDEN))
        .map(hidden -> type.getName() + " shows " + hidden.getName());
  }

  private static boolean isVisible(Set<JavaModifier> modifiers) {
    return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
  }
}
