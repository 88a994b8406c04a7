package org.asunani.cli;

import java.util.concurrent.CountDownLatch;
import org.asunani.config.SetupException;
import org.asunani.emulator.VertexEmulator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "emulator",
    description =
        "Run the Vertex AI emulator on loopback, and print the value for VERTEX_EMULATOR_HOST.")
final class EmulatorCommand extends Subcommand {
  @Option(names = "--port", description = "The port to listen on (default: any free one).")
  int port;

  @Override
  public Integer call() throws InterruptedException {
    if (port < 0 || port > 65535) {
      throw new SetupException("--port is " + port + ", but must be from 0 to 65535.");
    }
    try (var emulator = VertexEmulator.start(port)) {
      out().println(emulator.address());
      err().println("The emulator quotes notices, and is no AI model. Ctrl-C stops it.");
      new CountDownLatch(1).await();
    }
    return 0;
  }
}
