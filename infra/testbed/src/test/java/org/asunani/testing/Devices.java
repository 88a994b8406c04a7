package org.asunani.testing;

import org.asunani.testbed.StudentClient;

/** Students' devices, made from one that a test already has. */
public final class Devices {
  private Devices() {}

  /** Another device on the same link. */
  public static StudentClient classmateOf(StudentClient student) {
    return StudentClient.of(student.port(), student.code());
  }

  /** The same device, asking another instance. */
  public static StudentClient movedTo(StudentClient student, int port) {
    return new StudentClient(port, student.code(), student.device());
  }
}
