package org.asunani.student;

import java.time.Clock;
import org.asunani.config.Env;
import org.asunani.config.Service;

/** The student image's entry point. */
public final class StudentMain {
  private StudentMain() {}

  public static void main(String[] args) throws InterruptedException {
    Service.main(() -> StudentService.start(Env.system(), Clock.systemUTC()));
  }
}
