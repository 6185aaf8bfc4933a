package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Contents;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.SfccShop;
import dev.camelia.bench.Trial;
import dev.camelia.bench.baseline.BareStax;
import dev.camelia.bench.baseline.ClientLoad;
import dev.camelia.bench.baseline.ClientLoad.Way;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A site archive with a fifth as many variants as the benchmark has records: taking it in, and the whole first sync. */
public final class SfccLoad implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        bench.digestOnlyAlgolia();
        SfccShop shop = new SfccShop(bench, "shop", bench.records() / 5);
        shop.reset();
        Map<String, Path> files = shop.preview();
        Map<String, Contents> expected = new HashMap<>();
        for (Map.Entry<String, Path> file : files.entrySet()) {
            expected.put(file.getKey(), Contents.of(file.getValue()));
        }
        Trial intake = () -> {
            shop.reset();
            // This command takes the archive into a fresh mirror, and builds nothing.
            return bench.camelia("check").seconds();
        };
        Trial sync = () -> {
            shop.reset();
            return checked(bench, expected, bench.camelia("sync").seconds());
        };
        Trial client = () -> {
            shop.reset();
            double seconds = 0;
            for (Map.Entry<String, Path> file : files.entrySet()) {
                seconds += bench.baseline(
                                ClientLoad.class,
                                bench.algolia().url(),
                                file.getKey(),
                                file.getValue(),
                                Way.SAVE_AND_WAIT_FOR_LAST)
                        .seconds();
            }
            return checked(bench, expected, seconds);
        };
        List<Samples> times = bench.interleave(
                intake, () -> bench.baseline(BareStax.class, shop.archive()).seconds(), sync, client);
        return List.of(
                Result.atMost("SFCC: taking in a full export", times.get(0), "A bare StAX pass", times.get(1), 5),
                Result.faster(
                        "SFCC: first sync", times.get(2), "saveObjects of the finished records", times.get(3), 1.5));
    }

    private static double checked(Bench bench, Map<String, Contents> expected, double seconds) throws IOException {
        for (Map.Entry<String, Contents> index : expected.entrySet()) {
            bench.check(index.getKey(), index.getValue());
        }
        return seconds;
    }
}
