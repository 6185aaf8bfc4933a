package dev.camelia.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.campaign.Soak.Resource;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SoakTest {
    @ParameterizedTest
    @EnumSource
    void aSteadyRiseIsALeakAndWarmingUpOrASpikeIsNot(Resource resource) {
        long step = resource == Resource.THREADS || resource == Resource.FILES ? 1 : 400;
        assertThat(leaks(resource, sample -> sample * step)).hasSize(1);
        assertThat(leaks(resource, sample -> Math.min(sample, 10) * step)).isEmpty();
        assertThat(leaks(resource, sample -> sample == 29 ? 100 * step : 0)).isEmpty();
    }

    private static List<String> leaks(Resource changing, IntToLongFunction value) {
        Soak soak = new Soak();
        IntStream.range(0, Soak.SAMPLES)
                .forEach(sample -> soak.add(Stream.of(Resource.values())
                        .collect(Collectors.toMap(
                                resource -> resource,
                                resource -> resource == changing ? value.applyAsLong(sample) : 0))));
        return soak.leaks();
    }
}
