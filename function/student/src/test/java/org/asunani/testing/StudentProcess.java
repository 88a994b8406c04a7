package org.asunani.testing;

import java.util.List;
import org.asunani.config.Env;
import org.asunani.config.Service;
import org.asunani.student.StudentService;

/**
 * The student function in a JVM of its own, with its clock standing where a {@link TestClock}
 * starts.
 */
public final class StudentProcess {
  private StudentProcess() {}

  public static JavaProcess start(Env env, String... jvmFlags) {
    return new JavaProcess(List.of(jvmFlags), StudentProcess.class, env);
  }

  public static void main(String[] args) throws InterruptedException {
    Service.main(() -> StudentService.start(Env.system(), new TestClock()));
  }
}
