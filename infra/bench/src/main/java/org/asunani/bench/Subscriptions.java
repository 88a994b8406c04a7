package org.asunani.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.fetch.FeedAddress;
import org.asunani.staff.base.fetch.Fetcher;
import org.asunani.staff.base.fetch.SourceHosts;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.notice.source.Refresh;
import org.asunani.staff.notice.source.Source;

/** What the sweep, as its image starts it, does with many feeds and with feeds past a bound. */
final class Subscriptions {
  private static final int PER_SCHOOL = 20;
  private static final int EVENTS = 30;
  private static final int OVERSIZED = 25;

  /** A quarter of what the job has. */
  private static final int CAPPED_MIB = 256;

  private final Rig rig;
  private final Report report;
  private final Clock clock = Clock.systemUTC();
  private final AtomicInteger requests = new AtomicInteger();
  private volatile HttpHandler publisher = exchange -> send(exchange, calendar(exchange, EVENTS));

  Subscriptions(Rig rig, Report report) {
    this.rig = rig;
    this.report = report;
  }

  void refresh(int schools) throws IOException, SQLException {
    // Otherwise the JDK's server waits 40 ms between the headers and the body.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    ExecutorService threads = Executors.newCachedThreadPool();
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          try (exchange) {
            publisher.handle(exchange);
          }
        });
    server.start();
    try {
      String host = "127.0.0.1:" + server.getAddress().getPort();
      Board board = Board.bare(rig.newDatabase(), schools, clock);
      Env staff = board.staffSettings().with(Setting.ASUNANI_SOURCE_HOSTS, host);
      subscribe(staff, host, schools);
      unchanged(board, staff, schools * PER_SCHOOL);
      pastABound(board, staff, "a body without end", "%10 MB%", it -> endless(it, false));
      pastABound(board, staff, "a compressed body without end", "%10 MB%", it -> endless(it, true));
      pastABound(board, staff, "30,000 events", "%20%000%", it -> send(it, calendar(it, 30_000)));
    } finally {
      server.stop(0);
      threads.shutdownNow();
    }
  }

  private void subscribe(Env staff, String host, int schools) {
    try (var database = StaffDatabase.forCommand(staff, clock);
        var fetcher = new Fetcher(SourceHosts.from(staff))) {
      for (int n = 0; n < schools * PER_SCHOOL; n++) {
        var school = new SchoolId("school-" + n % schools);
        var source = Source.fresh(school, "Calendar " + n, ImportChoices.NONE);
        FeedAddress address = FeedAddress.pasted("http://" + host + "/" + n);
        Refresh refresh = database.read(school, tx -> Refresh.begin(tx, source, address));
        database.write(
            Actor.command(), refresh.read(fetcher.start(address), clock.instant()).subscribe());
      }
    }
  }

  /** An instance indexes a school again only when its content_version has moved. */
  private void unchanged(Board board, Env staff, int feeds) throws IOException, SQLException {
    board.sql(
        """
        UPDATE feed SET tried_at = tried_at - interval '30 minutes', read_at = 'epoch';
        CREATE TABLE notice_before AS SELECT school_id, key, xmin::text AS writer FROM notice;
        CREATE TABLE school_before AS SELECT school_id, content_version FROM school;
        ANALYZE
        """);
    Duration taken = rig.sweep(staff, 1024);
    long read = board.count("feed WHERE read_at > 'epoch'");
    long written =
        board.count("(SELECT school_id, key, xmin::text FROM notice EXCEPT TABLE notice_before) t");
    long moved =
        board.count("(SELECT school_id, content_version FROM school EXCEPT TABLE school_before) t");
    report.check(
        "One sweep over %d unchanged subscriptions".formatted(feeds),
        "%d read in %s, with %d notices".formatted(read, seconds(taken), board.count("notice")),
        "%d notices written, %d indexes outdated".formatted(written, moved),
        "all read; 0 and 0",
        read == feeds && written == 0 && moved == 0);
  }

  /** None is due, so the sweep reads only the few that it always does. */
  private void pastABound(Board board, Env staff, String what, String reason, HttpHandler handler)
      throws IOException, SQLException {
    publisher = handler;
    board.sql("UPDATE feed SET problem = NULL, failing_since = NULL, tried_at = now()");
    Duration taken = rig.sweep(staff, CAPPED_MIB);
    long refused = board.count("feed WHERE problem->>'en' LIKE '" + reason + "'");
    report.check(
        "%d feeds that give %s, %d MiB".formatted(OVERSIZED, what, CAPPED_MIB),
        seconds(taken) + " for the whole sweep",
        refused + " refused",
        "all refused",
        refused == OVERSIZED);
  }

  private static String seconds(Duration time) {
    return Report.number(time.toMillis() / 1000.0) + " s";
  }

  /** Like Google's, it has a new DTSTAMP every time. */
  private byte[] calendar(HttpExchange exchange, int events) {
    var text = new StringBuilder("BEGIN:VCALENDAR\r\nVERSION:2.0\r\n");
    LocalDate first = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC).withDayOfMonth(1);
    String stamp = "\r\nDTSTAMP:%d0101T000000Z".formatted(2000 + requests.get() % 7000);
    for (int n = 0; n < events; n++) {
      text.append("BEGIN:VEVENT\r\nUID:").append(n).append(exchange.getRequestURI()).append(stamp);
      text.append("\r\nDTSTART;VALUE=DATE:").append(first.plusDays(n % 300).format(BASIC_ISO_DATE));
      text.append("\r\nSUMMARY:行事 ").append(n).append("\r\nEND:VEVENT\r\n");
    }
    return text.append("END:VCALENDAR\r\n").toString().getBytes(UTF_8);
  }

  private static void send(HttpExchange exchange, byte[] body) throws IOException {
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
  }

  /** Until the reader hangs up. */
  private static void endless(HttpExchange exchange, boolean compressed) throws IOException {
    if (compressed) {
      exchange.getResponseHeaders().add("Content-Encoding", "gzip");
    }
    exchange.sendResponseHeaders(200, 0);
    OutputStream plain = exchange.getResponseBody();
    try (OutputStream body = compressed ? new GZIPOutputStream(plain, true) : plain) {
      byte[] block = new byte[1 << 20];
      while (!Thread.currentThread().isInterrupted()) {
        body.write(block);
        body.flush();
      }
    }
  }
}
