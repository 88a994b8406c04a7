package org.asunani;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.functions.invoker.HttpFunctionExecutor;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.PackageMatcher;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import com.tngtech.archunit.thirdparty.org.objectweb.asm.ClassReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.asunani.db.Database;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.offenders.here.Here;
import org.asunani.offenders.shared.Misplaced;
import org.asunani.offenders.there.There;
import org.asunani.staff.StaffFunction;
import org.asunani.staff.SweepMain;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.console.Console;
import org.asunani.staff.console.Submission;
import org.asunani.staff.console.Visit;
import org.asunani.staff.lifecycle.year.NewYearPages;
import org.asunani.staff.money.spend.LedgerCheck;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.sweep.Sweep;
import org.asunani.student.StudentFunction;
import org.asunani.student.StudentService;
import org.asunani.student.chat.Answerer;
import org.asunani.student.chat.QuestionFlow;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.model.Model;
import org.asunani.student.pool.Deadline;
import org.asunani.student.pool.InstanceCapacity;
import org.asunani.student.pool.PageConnections;
import org.asunani.student.pool.StreamConnection;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.Test;

/**
 * The rules for all the code that is deployed, the console's templates included. Each test also
 * shows its rule a class that breaks it, since a rule that cannot fail protects nothing.
 */
@SuppressWarnings("UnusedMethod") // The offenders are read, and never run.
class ArchitectureTest {
  private static final JavaClasses DEPLOYED =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/infra/"))
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("org.asunani", "gg.jte.generated");

  private static final DescribedPredicate<JavaClass> PAGES =
      resideInAPackage("gg.jte.generated..")
          .or(
              resideInAPackage("org.asunani.staff..")
                  .and(named("\\w+Pages|\\w+Form|\\w*Banners|Routes")));

  /** Kinds of entry in a class file's constant pool. */
  private static final int CLASS_TAG = 7;

  private static final int STRING_TAG = 8;

  private static final DescribedPredicate<JavaClass> STUDENT_ENTRY_POINTS =
      resideInAnyPackage("org.asunani.student.pool", "org.asunani.student.http")
          .or(belongToAnyOf(StudentFunction.class, QuestionFlow.class, HelpDesk.class));

  @Test
  void theRulesSeeEveryDeployedModuleAndTheTemplates() {
    assertThat(DEPLOYED)
        .extracting(JavaClass::getSimpleName)
        .contains("Database", "FunctionHost", "StudentFunction", "StaffFunction", "Migrator")
        .contains("JtelayoutGenerated");
  }

  /** A feature's pages stand beside it, but in a layer above the features and the console. */
  @Test
  void noPackagesFormACycle() {
    enforce(
        slices().matching("(**)").should().beFreeOfCycles().ignoreDependency(PAGES, alwaysTrue()),
        Here.class,
        There.class);
  }

  @Test
  void noGroupsOfPackagesFormACycle() {
    var arrangers =
        resideInAnyPackage(
            "..staff.school.setup..", "..staff.school.roster..", "..staff.lifecycle..");
    var groups =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            // These call the other features, so they are one group above them.
            if (arrangers.test(type)) {
              return SliceIdentifier.of("staff", "setup, roster and lifecycle");
            }
            return PackageMatcher.of("org.asunani.(*).(*)..")
                .match(type.getPackageName())
                .map(found -> SliceIdentifier.of(found.getGroup(1), found.getGroup(2)))
                .orElse(SliceIdentifier.ignore());
          }

          @Override
          public String getDescription() {
            return "groups of packages";
          }
        };
    enforce(
        slices()
            .assignedFrom(groups)
            .should()
            .beFreeOfCycles()
            .ignoreDependency(PAGES, alwaysTrue()),
        Here.class,
        There.class);
  }

  @Test
  void pagesHoldNoSql() {
    record RunsAStatement(Tx tx) {
      void run(String sql) {
        tx.call(sql);
      }
    }
    record HoldsText() {
      String condition() {
        return "WHERE school_id = ?";
      }
    }
    var sql = Pattern.compile("\\b(SELECT|INSERT INTO|UPDATE|DELETE FROM|WHERE|ORDER BY)\\s");
    var pages = noClasses().that(PAGES.or(belongToAnyOf(RunsAStatement.class, HoldsText.class)));
    enforce(
        pages.should().accessTargetWhere(uses(".*\\.Tx\\.(?!enterSchool).*")),
        RunsAStatement.class);
    enforce(
        pages.should(
            be(
                describe(
                    "a holder of SQL",
                    type -> constants(type, STRING_TAG).stream().anyMatch(sql.asPredicate())))),
        HoldsText.class);
  }

  @Test
  void featuresUseNeitherPagesNorTheConsole() {
    record UsesTheConsole(Visit visit) {}
    record UsesAPage(NewYearPages page) {}
    record UsesAConstant() {
      String path() {
        return NewYearPages.ALL;
      }
    }
    var aboveFeatures =
        PAGES.or(resideInAnyPackage("org.asunani.staff", "org.asunani.staff.console"));
    enforce(only(aboveFeatures, aboveFeatures), UsesTheConsole.class, UsesAPage.class);
    // The compiler copies a constant's value, so ArchUnit sees no use. Its class is still listed.
    Set<String> files =
        DEPLOYED.that(aboveFeatures).stream()
            .map(type -> type.getName().replace('.', '/'))
            .collect(toSet());
    enforce(
        noClasses()
            .that(not(aboveFeatures))
            .should(
                be(
                    describe(
                        "a user of their constants",
                        type -> constants(type, CLASS_TAG).stream().anyMatch(files::contains)))),
        UsesAConstant.class);
  }

  @Test
  void fileReadersUseNoDatabase() {
    record Offender(Tx tx) {}
    enforce(
        noClasses()
            .that(resideInAPackage("org.asunani.staff.files..").or(belongToAnyOf(Offender.class)))
            .should()
            .dependOnClassesThat(
                resideInAnyPackage("org.asunani.db", "org.asunani.staff.base.write")),
        Offender.class);
  }

  @Test
  void noPackageIsNamedForWhoUsesIt() {
    enforce(
        noClasses().should().resideInAnyPackage("..teaching..", "..admin..", "..shared.."),
        Misplaced.class);
  }

  @Test
  void onlyEntryPointsSeeThePool() {
    record Offender(Lease lease) {}
    enforce(
        only(
            resideInAPackage("org.asunani.db")
                .or(STUDENT_ENTRY_POINTS)
                .or(belongToAnyOf(StaffDatabase.class))
                .or(named("RenderDatabase")),
            belongToAnyOf(Database.class, Lease.class)),
        Offender.class);
  }

  @Test
  void studentFeaturesCannotReachAnEntryPoint() {
    record Offender(PageConnections reads) {}
    var mereValues = belongToAnyOf(Deadline.class, InstanceCapacity.class, StreamConnection.class);
    enforce(
        only(
            STUDENT_ENTRY_POINTS.or(belongToAnyOf(StudentService.class)),
            STUDENT_ENTRY_POINTS.and(not(mereValues))),
        Offender.class);
  }

  @Test
  void onlyTheConsoleAndTheJobsHoldTheStaffDatabase() {
    record Offender(StaffDatabase database) {}
    var console = belongToAnyOf(StaffFunction.class, Console.class, Visit.class, Submission.class);
    var jobs =
        belongToAnyOf(SweepMain.class, Sweep.class, LedgerCheck.class).or(named("Transactions"));
    var database = belongToAnyOf(StaffDatabase.class);
    enforce(only(console.or(jobs).or(database), database), Offender.class);
  }

  @Test
  void onlyPagesBorrowThroughAVisit() {
    record Offender(Visit visit) {
      int borrow() {
        return visit.read(tx -> 0);
      }
    }
    enforce(
        noClasses()
            .that(
                not(
                    resideInAPackage("org.asunani.staff.console")
                        .or(named("\\w+Pages|\\w*Banners"))))
            .should()
            .accessTargetWhere(uses(".*\\.Visit\\.(read|write).*")),
        Offender.class);
  }

  @Test
  void onlyTheDatabasePackageAndTheMigratorSeeJdbc() {
    record Offender(Connection connection) {}
    enforce(
        only(
            resideInAnyPackage("org.asunani.db", "org.asunani.migration"),
            resideInAnyPackage("java.sql..", "javax.sql..", "com.zaxxer..", "org.postgresql..")),
        Offender.class);
  }

  @Test
  void onlyTheStoreWritesNotices() {
    record Inserts(Tx tx) {
      void write() {
        tx.update("INSERT INTO notice (school_id, key) VALUES ('north', 'trip')");
      }
    }
    record Updates(Tx tx) {
      void write(String condition) {
        tx.update("WITH done AS (UPDATE\n  notice SET pinned = false WHERE " + condition + ")");
      }
    }
    record Deletes(Tx tx) {
      void write() {
        tx.update("delete from notice");
      }
    }
    record FillsInTheName(Tx tx) {
      void write() {
        List.of("closure", "notice").forEach(table -> tx.update("DELETE FROM " + table));
      }
    }
    assertThat(writes("notice").test(DEPLOYED.get(NoticeStore.class))).isTrue();
    enforce(
        noClasses().that(not(belongToAnyOf(NoticeStore.class))).should(be(writes("notice"))),
        Inserts.class,
        Updates.class,
        Deletes.class,
        FillsInTheName.class);
  }

  @Test
  void onlyTheHostSeesJettyAndTheInvoker() {
    record UsesJetty(Server server) {}
    record UsesInvoker(HttpFunctionExecutor executor) {}
    enforce(
        only(
            resideInAPackage("org.asunani.host"),
            resideInAnyPackage("org.eclipse.jetty..", "com.google.cloud.functions.invoker..")),
        UsesJetty.class,
        UsesInvoker.class);
  }

  /** A second borrow is caught per thread, and Cloud Run has no CPU between requests. */
  @Test
  void featureCodeStartsNoThreads() {
    record Offender(Runnable work) {
      CompletableFuture<Void> fork() {
        return CompletableFuture.runAsync(work);
      }
    }
    enforce(
        noClasses()
            .that(not(named("Service|Connector|RenderCalls|Startup|StudentDatabase|HelpDesk")))
            .should()
            .accessTargetWhere(
                uses(
                    ".*\\.(Thread\\.<init>|Timer\\.<init>|Executors\\.new\\w+|\\w*PoolExecutor\\.<init>"
                        + "|ForkJoinPool\\.\\S+|CompletableFuture\\.\\w+Async|parallel|parallelStream)\\(.*")),
        Offender.class);
  }

  @Test
  void onlyThoseWhoHaveAHoldCallTheModel() {
    record Offender(Model model) {
      Object ask() {
        return model.stream(null, null, null);
      }
    }
    enforce(
        noClasses()
            .that(not(belongToAnyOf(Answerer.class).or(named("RenderCalls"))))
            .should()
            .accessTargetWhere(uses(".*Model\\.stream\\(.*")),
        Offender.class);
  }

  @Test
  @SuppressWarnings("JavaTimeDefaultTimeZone")
  void timeComesFromTheInjectedClock() {
    record Offender() {
      YearMonth month() {
        return YearMonth.now();
      }
    }
    enforce(
        noClasses()
            .that()
            .resideOutsideOfPackage("org.asunani.log")
            .should()
            .accessTargetWhere(uses("java\\.time\\.\\w+\\.now\\((java\\.time\\.ZoneId)?\\)")),
        Offender.class);
  }

  @Test
  @SuppressWarnings("deprecation")
  void theDeprecatedGeminiPackageIsNotUsed() {
    record Offender(com.google.cloud.vertexai.generativeai.GenerativeModel model) {}
    enforce(
        noClasses()
            .should()
            .dependOnClassesThat()
            .resideInAPackage("com.google.cloud.vertexai.generativeai.."),
        Offender.class);
  }

  private static void enforce(ArchRule rule, Class<?>... offenders) {
    var found = rule.evaluate(new ClassFileImporter().importClasses(offenders));
    for (Class<?> offender : offenders) {
      assertThat(found.getFailureReport().getDetails())
          .anyMatch(violation -> violation.contains(offender.getName()));
    }
    rule.check(DEPLOYED);
  }

  private static ArchRule only(
      DescribedPredicate<JavaClass> allowed, DescribedPredicate<JavaClass> guarded) {
    return noClasses().that(not(allowed)).should().dependOnClassesThat(guarded);
  }

  /** For classes that this test cannot see. It takes in those nested in them. */
  private static DescribedPredicate<JavaClass> named(String pattern) {
    return describe(
        "are named " + pattern, type -> type.getName().matches(".*\\.(" + pattern + ")(\\$.*)?"));
  }

  /** By a statement that names it, or by any statement in a class that holds its bare name. */
  private static DescribedPredicate<JavaClass> writes(String table) {
    String verb =
        "(?i)\\b(INSERT\\s+INTO|UPDATE|DELETE\\s+FROM|MERGE\\s+INTO|TRUNCATE(\\s+TABLE)?)\\s+";
    var anyTable = Pattern.compile(verb).asPredicate();
    var thisTable = Pattern.compile(verb + "(ONLY\\s+)?(public\\.)?" + table + "\\b").asPredicate();
    return describe(
        "a writer of " + table,
        type -> {
          List<String> literals = constants(type, STRING_TAG);
          return literals.stream().anyMatch(literals.contains(table) ? anyTable : thisTable);
        });
  }

  /**
   * The strings or the classes' names among a class file's constants, which ArchUnit does not
   * import.
   */
  private static List<String> constants(JavaClass type, int tag) {
    try (InputStream file = type.getSource().orElseThrow().getUri().toURL().openStream()) {
      var reader = new ClassReader(file);
      var buffer = new char[reader.getMaxStringLength()];
      return IntStream.range(1, reader.getItemCount())
          .map(reader::getItem)
          .filter(offset -> offset > 0 && reader.readByte(offset - 1) == tag)
          .mapToObj(offset -> reader.readUTF8(offset, buffer))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A call, or a reference to a method or constructor. */
  private static DescribedPredicate<JavaAccess<?>> uses(String pattern) {
    return describe(
        "it is " + pattern, access -> access.getTarget().getFullName().matches(pattern));
  }
}
