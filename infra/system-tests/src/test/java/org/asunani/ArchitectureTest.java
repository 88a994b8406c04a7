package org.asunani;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.Consumer;
import org.asunani.db.Database;
import org.asunani.db.Lease;
import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolId;
import org.asunani.student.chat.Answerer;
import org.asunani.student.model.Model;
import org.junit.jupiter.api.Test;

/** The rules that keep a request to one connection, for all the code that is deployed. */
class ArchitectureTest {
  private static final JavaClasses DEPLOYED =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/infra/"))
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("org.asunani");

  @Test
  void onlyEntryPointsSeeThePool() {
    noClasses()
        .that()
        .resideOutsideOfPackages("org.asunani.db", "org.asunani.student..")
        .and()
        .doNotHaveSimpleName("StaffDatabase")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Database.class, Lease.class)
        .check(DEPLOYED);
  }

  @Test
  void featureCodeCannotReachAnEntryPoint() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.asunani.student..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.asunani.student..")
        .check(DEPLOYED);
  }

  @Test
  void onlyTheDatabasePackageAndTheMigratorSeeJdbc() {
    noClasses()
        .that()
        .resideOutsideOfPackages("org.asunani.db", "org.asunani.migration")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "javax.sql..", "com.zaxxer..", "org.postgresql..")
        .check(DEPLOYED);
  }

  @Test
  void featureCodeStartsNoThreads() {
    // The guard against a second borrow is per thread, and Cloud Run has no CPU between requests.
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(web\\.Service|db\\.Connector|Startup|StudentDatabase|HelpDesk)")
        .should()
        .callCodeUnitWhere(
            DescribedPredicate.describe(
                "a thread is started",
                call ->
                    call.getTarget()
                        .getFullName()
                        .matches(
                            ".*\\.(Thread\\.<init>|Timer\\.<init>|Executors\\.new\\w+|\\w*PoolExecutor\\.<init>"
                                + "|ForkJoinPool\\.\\S+|CompletableFuture\\.\\w+Async|parallel|parallelStream)\\(.*")))
        .check(DEPLOYED);
  }

  @Test
  void studentCodeDoesNotReachStaffCode() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..asunani.staff..")
        .and()
        .resideOutsideOfPackage("..jte..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.asunani.staff..")
        .check(DEPLOYED);
  }

  @Test
  void onlyTheAnswererWhichAsksForAHoldCallsTheModel() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Answerer.class)
        .should()
        .callMethod(Model.class, "stream", Prompt.class, SchoolId.class, Consumer.class)
        .check(DEPLOYED);
  }

  @Test
  void timeComesFromTheInjectedClock() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.asunani.log")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(LocalDate.class, "now")
        .check(DEPLOYED);
  }

  @Test
  void theDeprecatedGeminiPackageIsNotUsed() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.google.cloud.vertexai.generativeai..")
        .check(DEPLOYED);
  }
}
