package dev.barrow.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowStream;
import dev.barrow.drift.Windowing;
import dev.barrow.io.TableFiles;
import dev.barrow.micrometer.MonitorMeters;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/**
 * Takes one row of JSON with each POST to /rows, and shows at /metrics whether the latest 200 still
 * look like a reference. It listens on the loopback address only.
 */
public final class Service implements AutoCloseable {
  private static final Windowing WINDOWS = Windowing.ofRows(200).slidingBy(100);
  private static final int MOST_BYTES = 1 << 16;
  private static final TypeReference<Map<String, @Nullable Object>> ROW = new TypeReference<>() {};

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final HttpServer server;
  private final WindowStream stream;

  Service(Monitor monitor, int port) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    stream = monitor.stream(WINDOWS, MonitorMeters.register(registry, "rows", monitor));
    server.createContext("/rows", this::takeRow);
    server.createContext("/metrics", this::showMetrics);
    server.setExecutor(threads);
    server.start();
  }

  /** Takes a table or a saved monitor, and a port. */
  static void main(String[] args) throws IOException {
    if (args.length != 2) {
      System.err.println("usage: java -jar service.jar REFERENCE PORT");
      System.exit(2);
    }
    Path file = Path.of(args[0]);
    Monitor monitor =
        Monitor.isSavedIn(file) ? Monitor.load(file) : Monitor.of(TableFiles.read(file));
    IO.println("Listening at " + new Service(monitor, Integer.parseInt(args[1])).address());
  }

  URI address() {
    return URI.create("http://localhost:" + server.getAddress().getPort());
  }

  private void takeRow(HttpExchange exchange) throws IOException {
    try {
      Map<String, @Nullable Object> row =
          JsonMapper.shared().readValue(exchange.getRequestBody().readNBytes(MOST_BYTES), ROW);
      if (row == null) {
        throw new IllegalArgumentException("a row is a JSON object");
      }
      stream.add(row);
      answer(exchange, 202, "");
    } catch (JacksonException | IllegalArgumentException e) {
      answer(exchange, 400, e.getMessage() + "\n");
    }
  }

  private void showMetrics(HttpExchange exchange) throws IOException {
    // A scrape then shows every window that ended before it.
    stream.flush();
    answer(exchange, 200, registry.scrape());
  }

  private static void answer(HttpExchange exchange, int status, String text) throws IOException {
    try (exchange) {
      byte[] body = text.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.close();
    stream.close();
    registry.close();
  }
}
