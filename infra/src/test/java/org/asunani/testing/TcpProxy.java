package org.asunani.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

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
    /** The server acts on the message, and its reply comes late. */
    STALL_AFTER
  }

  private record Trap(
      Predicate<String> message, Mishap mishap, Duration stall, CompletableFuture<Void> sprung) {}

  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final int serverPort;
  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Link> links = ConcurrentHashMap.newKeySet();
  private final AtomicInteger mostAtOnce = new AtomicInteger();
  private final AtomicReference<Trap> trap = new AtomicReference<>();
  private volatile long stalledUntilNanos = System.nanoTime();

  public TcpProxy(int serverPort) {
    this(0, serverPort);
  }

  public TcpProxy(int port, int serverPort) {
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

  public int open() {
    return links.size();
  }

  public int mostAtOnce() {
    return mostAtOnce.get();
  }

  public void cutAll() {
    links.forEach(Link::cut);
  }

  /** Nothing passes, either way, and nothing is lost. */
  public void stallAll(Duration length) {
    stalledUntilNanos = System.nanoTime() + length.toNanos();
  }

  /**
   * Lies in wait for one message from a client, read as ISO 8859-1. The result completes when the
   * trap springs; cancelling it takes the trap away.
   */
  public CompletableFuture<Void> trap(Predicate<String> message, Mishap mishap, Duration stall) {
    var sprung = new CompletableFuture<Void>();
    trap.set(new Trap(message, mishap, stall, sprung));
    return sprung;
  }

  private void accept() {
    try {
      while (true) {
        var link = new Link(listener.accept());
        links.add(link);
        mostAtOnce.accumulateAndGet(links.size(), Math::max);
        threads.execute(link::run);
      }
    } catch (IOException closed) {
      cutAll();
    }
  }

  private interface Gate {
    /** False cuts the connection in place of these bytes. */
    boolean pass(byte[] bytes, int length) throws InterruptedException;
  }

  private final class Link {
    private final Socket client;
    private final Socket server = new Socket();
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
      threads.execute(() -> pump(server, client, this::passReply));
      pump(client, server, this::passMessage);
    }

    private void pump(Socket from, Socket to, Gate gate) {
      var bytes = new byte[32 * 1024];
      try {
        for (int length; (length = from.getInputStream().read(bytes)) > 0; ) {
          Thread.sleep(Math.max(0, (stalledUntilNanos - System.nanoTime()) / 1_000_000));
          if (!gate.pass(bytes, length)) {
            break;
          }
          to.getOutputStream().write(bytes, 0, length);
        }
      } catch (IOException | InterruptedException ended) {
        // Whichever side has gone, the other goes with it.
      } finally {
        cut();
      }
    }

    private boolean passMessage(byte[] bytes, int length) throws InterruptedException {
      Trap set = trap.get();
      if (set == null
          || set.sprung().isDone()
          || !set.message().test(new String(bytes, 0, length, ISO_8859_1))
          || !set.sprung().complete(null)) {
        return true;
      }
      switch (set.mishap()) {
        case CUT_AFTER, STALL_AFTER -> onReply = set;
        case STALL_BEFORE -> Thread.sleep(set.stall().toMillis());
        case CUT_BEFORE -> {
          return false;
        }
      }
      return true;
    }

    private boolean passReply(byte[] bytes, int length) throws InterruptedException {
      Trap sprung = onReply;
      if (sprung == null) {
        return true;
      }
      onReply = null;
      if (sprung.mishap() == Mishap.CUT_AFTER) {
        return false;
      }
      Thread.sleep(sprung.stall().toMillis());
      return true;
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
