package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.asunani.migration.Migrator;
import org.asunani.migration.ReleasedDatabase;
import org.asunani.testbed.Login;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What release 0.1.0 imported becomes sources. */
class UpgradedImportsTest extends ImportingBase {
  private static final String MENU = "title,date\nカレーライス,2027-01-21\nうどん,2027-01-22";
  private static final String SOURCE = "import-2-2026-12-31";

  UpgradedImportsTest() {
    super(ReleasedDatabase.FORMAT_1.restored(), "kita");
  }

  @AfterEach
  void dropTheDatabase() {
    db.close();
  }

  @Test
  void eachImportIsASourceThatItsRevisedFileReplaces() throws IOException {
    Migrator.migrate(db.env(Login.OWNER));
    assertThat(run("source", "list", "sample").succeeded()).hasLineCount(1);
    assertThat(run("source", "list", "kita").succeeded())
        .contains("import-1-2026-12-31,1,3,0", SOURCE + ",1,2,0");
    assertThat(importing(MENU).succeeded()).contains("0 new, 0 replaced, 2 unchanged");

    String revised = MENU.replace("うどん", "そば");
    assertRefused(importing(revised), "--source " + SOURCE);
    importing(revised, "--source", SOURCE).succeeded();

    assertThat(shown("title")).containsExactly("調理実習", "カレーライス", "そば", "持久走大会", "図書室の使い方");
    run("source", "undo", "kita", SOURCE).succeeded();
    assertThat(shown("title")).hasSize(5).contains("うどん");
  }

  @Test
  void whatATeacherDidBeforeTheUpgradeSurvives() throws IOException {
    db.sql(
        """
        UPDATE notice SET body = '卵を使います', updated_at = '2027-01-05' WHERE title = 'うどん';
        UPDATE notice SET withdrawn_at = '2027-01-06', updated_at = '2027-01-06' WHERE key = 'k3';
        INSERT INTO audit_event (school_id, at, actor, role, action, detail)
        SELECT school_id, updated_at, 'teacher@example.org', 'teacher', 'notice.edited', key
        FROM notice WHERE title = 'うどん'
        """);
    Migrator.migrate(db.env(Login.OWNER));
    assertThat(run("source", "list", "kita").succeeded())
        .contains("import-1-2026-12-31,1,3,0", SOURCE + ",1,2,0");

    importing("key,title\nk3,持久走大会").succeeded();
    assertThat(importing(MENU.replace("うどん", "きつねうどん"), "--source", SOURCE).err())
        .contains("Clash");

    assertThat(shown("title, body")).hasSize(4).contains("うどん|卵を使います");
  }
}
