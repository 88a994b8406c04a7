package org.asunani.staff.shared.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.asunani.staff.shared.file.FileText;
import org.asunani.staff.shared.input.Refusal;

/**
 * Downloads feeds. Every failure is a {@link Refusal} in our own words, which names at most a host:
 * the library's messages may quote the address.
 */
public final class Fetcher implements AutoCloseable {
  /** How many downloads may be under way, each of which may fill a file's worth of memory. */
  public static final int AT_ONCE = 6;

  private static final Duration TIME_LIMIT = Duration.ofSeconds(20);
  private static final int MAX_REDIRECTS = 5;
  private static final Pattern MARKUP = Pattern.compile("\\A\uFEFF?\\s*<[!?a-zA-Z]");

  private final SourceHosts hosts;
  private final Duration timeLimit;
  private final OkHttpClient http;

  public Fetcher(SourceHosts hosts) {
    this(hosts, TIME_LIMIT);
  }

  Fetcher(SourceHosts hosts, Duration timeLimit) {
    this.hosts = hosts;
    this.timeLimit = timeLimit;
    http = new OkHttpClient.Builder().followRedirects(false).readTimeout(timeLimit).build();
    http.dispatcher().setMaxRequestsPerHost(AT_ONCE);
  }

  /** It runs on the library's threads, so that one slow feed does not hold up the others. */
  public Download start(FeedAddress address) {
    var download = new Download();
    download.request(address.url());
    return download;
  }

  @Override
  public void close() {
    http.dispatcher().cancelAll();
    http.dispatcher().executorService().shutdown();
    http.connectionPool().evictAll();
  }

  /** One feed on its way. The time limit is for all of its redirects and its body together. */
  public final class Download {
    private final CompletableFuture<byte[]> file =
        new CompletableFuture<byte[]>().orTimeout(timeLimit.toMillis(), MILLISECONDS);
    private int redirects;

    private Download() {}

    /** Waits for the file, or throws why there is none. */
    public byte[] bytes() {
      try {
        return file.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof Refusal refusal) {
          throw refusal.about(FeedAddress.FIELD);
        }
        boolean late =
            e.getCause() instanceof TimeoutException
                || e.getCause() instanceof InterruptedIOException;
        throw refusal(late ? "feed.too_slow" : "feed.unreachable");
      }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling a call cannot fail.
    private void request(HttpUrl url) {
      if (!hosts.allow(url)) {
        file.completeExceptionally(
            refusal(redirects == 0 ? "feed.not_listed" : "feed.led_away", url.host(), hosts));
        return;
      }
      Call call = http.newCall(new Request.Builder().url(url).build());
      file.whenComplete(
          (bytes, failure) -> {
            if (failure != null) {
              call.cancel();
            }
          });
      call.enqueue(
          new Callback() {
            @Override
            public void onFailure(Call failed, IOException e) {
              file.completeExceptionally(e);
            }

            @Override
            public void onResponse(Call answered, Response response) {
              try (response) {
                receive(response);
              } catch (IOException | RuntimeException e) {
                file.completeExceptionally(e);
              }
            }
          });
    }

    private void receive(Response response) throws IOException {
      if (response.isRedirect()) {
        String location = response.header("Location");
        HttpUrl next = location == null ? null : response.request().url().resolve(location);
        if (next == null || ++redirects > MAX_REDIRECTS) {
          throw refusal("feed.led_nowhere");
        }
        request(next);
        return;
      }
      switch (response.code()) {
        case 200 -> file.complete(fileIn(response));
        case 401, 403, 404, 410 -> throw refusal("feed.not_published", response.code());
        default -> throw refusal("feed.server_failed", response.code());
      }
    }
  }

  /** The library has undone any compression, so the bound is on what the file really holds. */
  private static byte[] fileIn(Response response) throws IOException {
    byte[] file = FileText.bytes(response.body().byteStream());
    if (MARKUP.matcher(new String(file, 0, Math.min(file.length, 4096), UTF_8)).find()) {
      throw refusal("feed.web_page");
    }
    return file;
  }

  private static Refusal refusal(String key, Object... arguments) {
    return Refusal.invalid(FeedAddress.FIELD, key, arguments);
  }
}
