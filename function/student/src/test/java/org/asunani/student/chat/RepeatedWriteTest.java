package org.asunani.student.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Questions.distinct;

import java.util.concurrent.CountDownLatch;
import org.asunani.emulator.Script;
import org.asunani.testing.AtOnce;
import org.asunani.testing.InBothModes;
import org.junit.jupiter.api.Test;

class RepeatedWriteTest extends InBothModes {
  @Test
  void anAnswerWhoseCommitFailsIsSavedThoughANewQuestionWantsTheOnlyConnection() {
    useInstance(env -> env.with(ASUNANI_POOL_SIZE, 2));
    // A sequence counts the tries, since it is not rolled back with them.
    app.db.sql(
        """
        CREATE SEQUENCE tries;
        GRANT USAGE ON tries TO PUBLIC;
        CREATE FUNCTION stuck() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF nextval('tries') <= 10 THEN RAISE lock_not_available; END IF;
          RETURN NEW;
        END $$;
        CREATE TRIGGER stuck BEFORE INSERT ON message FOR EACH ROW EXECUTE FUNCTION stuck()
        """);
    var later = new CountDownLatch(1);
    app.model.script(
        call ->
            call.number() == 1
                ? Script.saying("エプロン")
                : Script.start().text("…").await(later).finish());

    var first = AtOnce.start(() -> student.ask(QUESTION));
    awaitModelCalls(1);
    var next = AtOnce.start(() -> classmateOf(student).ask(distinct(QUESTION)));

    assertThat(first.join().outcome()).isEqualTo("done");
    assertThat(app.db.sql("SELECT answer FROM message WHERE school_id = ?", school.id))
        .containsExactly("エプロン");
    later.countDown();
    assertThat(next.join().outcome()).isEqualTo("done");
  }
}
