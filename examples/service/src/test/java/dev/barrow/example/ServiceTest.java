package dev.barrow.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.drift.Monitor;
import dev.barrow.table.Table;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ServiceTest {
  private final Random random = new Random(1);

  @AutoClose
  private final HttpClient client =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  @AutoClose
  private final Service service = new Service(Monitor.of(Table.ofMaps(loans(1000, false))), 0);

  ServiceTest() throws IOException {}

  /** In broken traffic the rates are five points higher, and every 20th income is a placeholder. */
  private List<Map<String, Object>> loans(int count, boolean isBroken) {
    return IntStream.range(0, count)
        .mapToObj(row ->
            Map.<String, Object>of(
                "rate",
                random.nextGaussian(isBroken ? 15 : 10, 2.5),
                "income",
                isBroken && row % 20 == 0
                    ? -9999
                    : Math.round(Math.exp(random.nextGaussian(11, 0.5))),
                "grade",
                "ABC".charAt(random.nextInt(3)) + ""))
        .toList();
  }

  private HttpResponse<String> post(String body) throws IOException, InterruptedException {
    return client.send(
        HttpRequest.newBuilder(service.address().resolve("/rows"))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private void feed(List<Map<String, Object>> rows) throws Exception {
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (Future<HttpResponse<String>> answer :
          threads.invokeAll(
              rows.stream()
                  .<Callable<HttpResponse<String>>>map(
                      row -> () -> post(JsonMapper.shared().writeValueAsString(row)))
                  .toList())) {
        assertThat(answer.get().statusCode()).isEqualTo(202);
      }
    }
  }

  /** Returns each sample's value by its name and labels, without the parts that all share. */
  private Map<String, Double> scrape() throws IOException, InterruptedException {
    return client
        .send(
            HttpRequest.newBuilder(service.address().resolve("/metrics")).build(),
            HttpResponse.BodyHandlers.ofLines())
        .body()
        .filter(line -> line.startsWith("barrow_monitor_"))
        .map(line ->
            line.replaceAll(
                    "barrow_monitor_|\\{monitor=\"rows\"}|,monitor=\"rows\"|monitor=\"rows\",|\"",
                    "")
                .split(" ", 2))
        .collect(Collectors.toMap(sample -> sample[0], sample -> Double.valueOf(sample[1])));
  }

  @Test
  void theMetricsShowHealthyAndThenBrokenTraffic() throws Exception {
    feed(loans(200, false));
    assertThat(scrape())
        .containsEntry("verdict{verdict=unchanged}", 1.0)
        .containsEntry("drift", 0.0)
        .containsEntry("junk_share", 0.0)
        .containsEntry("windows_total{drift=false}", 1.0);

    feed(loans(200, true));
    Map<String, Double> broken = scrape();
    assertThat(broken)
        .containsEntry("verdict{verdict=changed}", 1.0)
        .containsEntry("verdict{verdict=unchanged}", 0.0)
        .containsEntry("drift", 1.0)
        .containsEntry("junk_share", 0.05)
        .containsEntry("windows_total{drift=true}", 2.0)
        .containsEntry("column_drift{column=income}", 1.0)
        .containsEntry("column_drift{column=grade}", 0.0)
        .containsEntry("size", broken.get("column_size{column=rate}"));
    assertThat(broken.get("size")).isCloseTo(2, within(0.3));
  }

  @Test
  void aBadRowIsRefusedWithItsReason() throws Exception {
    for (String body : List.of("", "null", "[1]", "{\"rate\":")) {
      assertThat(post(body).statusCode()).as(body).isEqualTo(400);
    }
    assertThat(post("{\"colour\": 1}").body()).contains("none of the columns");
  }
}
