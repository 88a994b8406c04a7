package org.asunani.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A network that can fail, between a client and a server on loopback. */
public final class TcpProxy implements AutoCloseable {
  /** What happens to the message that springs a trap. */
  public enum Mishap {
    /** The connection is cut, and the server never sees the message. */
    CUT_BEFORE,
    /** The server acts on the message, and the connection is cut in place of its reply. */
    CUT_AFTER,
    /** The message reaches the server late. */
    STALL_BEFORE,
    /** All but the message's last few bytes reach the server, and they come late. */
    STALL_MIDWAY,
    /** The server acts on the message, and its reply comes late. */
    STALL_AFTER
  }

  private record Trap(
      Predicate<String> message, Mishap mishap, Duration stall, CompletableFuture<Void> sprung) {}

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private static final int LAST_FEW_BYTES = 15;

  private final int serverPort;
  private final Supplier<UnaryOperator<String>> readers;
  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final Queue<Trap> traps = new ConcurrentLinkedQueue<>();
  private volatile long stalledUntilNanos = System.nanoTime();
  private volatile CountDownLatch stallOver = new CountDownLatch(0);

  public TcpProxy(int serverPort) {
    this(0, serverPort);
  }

  public TcpProxy(int port, int serverPort) {
    this(port, serverPort, UnaryOperator::identity);
  }

  /**
   * @param readers one for each connection: it sees every message from the client, as ISO 8859-1,
   *     and gives the text that traps are matched against
   */
  public TcpProxy(int port, int serverPort, Supplier<UnaryOperator<String>> readers) {
    this.readers = readers;
    this.serverPort = serverPort;
    try {
      listener = new ServerSocket(port, 1024, LOOPBACK);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  public void cutAll() {
    links.forEach(Link::cut);
  }

  /** Nothing passes, either way, and nothing is lost. */
  public void stallAll(Duration length) {
    stalledUntilNanos = System.nanoTime() + length.toNanos();
  }

  /** As {@link #stallAll}, for however long the test takes. */
  public void stallAllUntil(CountDownLatch over) {
    stallOver = over;
  }

  /** Lies in wait for one message from a client. The result completes when the trap springs. */
  public CompletableFuture<Void> trap(Predicate<String> message, Mishap mishap, Duration stall) {
    var sprung = new CompletableFuture<Void>();
    traps.add(new Trap(message, mishap, stall, sprung));
    return sprung;
  }

  private void accept() {
    try {
      while (true) {
        var link = new Link(listener.accept());
        links.add(link);
        threads.execute(link::run);
      }
    } catch (IOException closed) {
      cutAll();
    }
  }

  private interface Relay {
    void pass(byte[] bytes, int length) throws IOException, InterruptedException;
  }

  private final class Link {
    private final Socket client;
    private final Socket server = new Socket();
    private final UnaryOperator<String> reader = readers.get();
    private volatile Trap onReply;

    Link(Socket client) {
      this.client = client;
    }

    void run() {
      try {
        server.connect(new InetSocketAddress(LOOPBACK, serverPort), 2000);
        server.setTcpNoDelay(true);
        client.setTcpNoDelay(true);
      } catch (IOException e) {
        cut();
        return;
      }
      threads.execute(() -> pump(server, this::passReply));
      pump(client, this::passMessage);
    }

    private void pump(Socket from, Relay relay) {
      var bytes = new byte[32 * 1024];
      try {
        for (int length; (length = from.getInputStream().read(bytes)) > 0; ) {
          long stall = stalledUntilNanos - System.nanoTime();
          if (stall > 0) {
            TimeUnit.NANOSECONDS.sleep(stall);
          }
          stallOver.await();
          relay.pass(bytes, length);
        }
      } catch (IOException | InterruptedException ended) {
        // Whichever side has gone, the other goes with it.
      } finally {
        cut();
      }
    }

    private void passMessage(byte[] bytes, int length) throws IOException, InterruptedException {
      String message = reader.apply(new String(bytes, 0, length, ISO_8859_1));
      Trap set =
          traps.stream().filter(trap -> trap.message().test(message)).findFirst().orElse(null);
      int sent = 0;
      if (set != null && traps.remove(set)) {
        set.sprung().complete(null);
        switch (set.mishap()) {
          case CUT_BEFORE -> cut();
          case CUT_AFTER, STALL_AFTER -> onReply = set;
          case STALL_BEFORE -> Thread.sleep(set.stall().toMillis());
          case STALL_MIDWAY -> {
            sent = Math.max(0, length - LAST_FEW_BYTES);
            server.getOutputStream().write(bytes, 0, sent);
            Thread.sleep(set.stall().toMillis());
          }
        }
      }
      server.getOutputStream().write(bytes, sent, length - sent);
    }

    private void passReply(byte[] bytes, int length) throws IOException, InterruptedException {
      Trap sprung = onReply;
      if (sprung != null) {
        onReply = null;
        if (sprung.mishap() == Mishap.CUT_AFTER) {
          cut();
        } else {
          Thread.sleep(sprung.stall().toMillis());
        }
      }
      client.getOutputStream().write(bytes, 0, length);
    }

    void cut() {
      links.remove(this);
      try (client;
          server) {
        // Closing both is all.
      } catch (IOException alreadyGone) {
        // Nothing is left to close.
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cutAll();
    threads.shutdownNow();
  }
}
