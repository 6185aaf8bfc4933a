package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Lane;
import dev.camelia.reindex.Options;
import dev.camelia.reindex.Plan;
import dev.camelia.testing.Fault;
import dev.camelia.testing.FeedRig;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random changes, reverts, refusals, late writes, reindexes and crashes between any two steps. The index must end
 * equal to the source, and a reader must never miss a product that was there all along. More seeds:
 * {@code -Dcamelia.seeds=500}.
 */
class ConvergenceTest extends FeedRig {
    private static final int STEADY = 8;
    private static final int EPISODES = 16;

    private final List<Chunk> built = new ArrayList<>();
    private final List<Chunk> dispatched = new ArrayList<>();
    private Random random;
    private Instant landed = clock.instant();

    static Stream<Arguments> seeds() {
        return IntStream.range(0, Integer.getInteger("camelia.seeds", 8))
                .mapToObj(seed -> Arguments.of(seed, seed % 3 > 0, seed % 4 == 2));
    }

    @ParameterizedTest(name = "seed {0}, reindexing {1}, ingestion {2}")
    @MethodSource("seeds")
    void endsEqualToTheSource(int seed, boolean reindexing, boolean ingestion) {
        random = new Random(seed);
        if (ingestion) {
            configure("algolia: {api: ingestion, region: eu}");
        }
        load(STEADY);
        Map<String, ObjectNode> steady = Map.copyOf(catalog.products());
        // A later change would mend a stale record by chance, so there are many short episodes.
        for (int episode = 0; episode < EPISODES; episode++) {
            boolean swapping = reindexing && episode % 4 == 0;
            if (swapping) {
                rig.reindex();
            }
            for (int move = random.nextInt(swapping ? 150 : 30); move >= 0; move--) {
                move(swapping);
                assertThat(live()).containsAllEntriesOf(steady);
            }
            comeToRest();
            assertEqualToTheSource();
            assertThat(algolia.indices()).containsExactly("shop");
        }
    }

    private void comeToRest() {
        if (random.nextBoolean()) {
            crash();
        }
        built.forEach(rig::send);
        dispatched.forEach(rig.engine().sender()::confirm);
        built.clear();
        dispatched.clear();
        algolia.clearFaults();
        algolia.resumePublishing();
        rig.engine().tick();
        rig.takeIn();
        rig.prepare();
        rig.build(Lane.CHANGES).ifPresent(rig::send);
        algolia.landLateWrites();
        rig.sync();
        stepUntil(() -> rig.store()
                .read(tables -> Plan.of(tables).isEmpty()
                        && tables.runs().open(Requests.REINDEX).isEmpty()));
        assertThat(rig.sync().error()).isEmpty();
        landed = clock.instant();
    }

    private void move(boolean reindexing) {
        switch (random.nextInt(reindexing ? 30 : 20)) {
            case 0, 1, 2, 3, 4 -> changeTheSource();
            case 5, 6, 7 -> {
                rig.takeIn();
                rig.prepare();
                // The application gives out only so many chunks at once, and would block for another.
                if (built.size() + dispatched.size() < 3) {
                    Stream.of(Lane.values()).forEach(lane -> rig.build(lane).ifPresent(built::add));
                }
            }
            case 8, 9, 10 ->
                takeAny(built).ifPresent(chunk -> {
                    rig.dispatch(chunk);
                    dispatched.add(chunk);
                });
            case 11, 12 -> takeAny(dispatched).ifPresent(rig.engine().sender()::confirm);
            case 13, 14 -> injectFault(reindexing);
            case 15 -> crash();
            case 16 -> passTime(Duration.ofMillis(random.nextInt(1500)));
            case 17 -> {
                if (random.nextInt(4) == 0) {
                    algolia.holdPublishing();
                } else {
                    algolia.resumePublishing();
                }
            }
            case 18, 19, 20 -> rig.engine().tick();
            case 21 -> askForReindex();
            default -> stepReindex();
        }
        passTime(Duration.ofMillis(random.nextInt(3)));
    }

    private void changeTheSource() {
        String id = "V-" + random.nextInt(2);
        switch (random.nextInt(8)) {
            case 0 -> {
                catalog.products().remove(id);
                catalog.export();
            }
            case 1, 2 -> catalog.delete(id);
            default -> catalog.change(id, 1 + random.nextInt(2));
        }
        rig.poll();
    }

    private void injectFault(boolean onIndices) {
        Fault fault = List.of(
                        Fault.refuse(429),
                        Fault.refuse(503),
                        Fault.refuseAfterApplying(500),
                        Fault.dropAfterApplying(),
                        Fault.applyLate(),
                        Fault.applyLate())
                .get(random.nextInt(6))
                .times(1 + random.nextInt(2));
        algolia.inject(onIndices && random.nextBoolean() ? fault.on("/operation|^DELETE /1/indexes") : fault);
    }

    private void crash() {
        built.clear();
        dispatched.clear();
        rig.restart();
    }

    private void askForReindex() {
        if (rig.store().read(Plan::of).isEmpty()) {
            rig.reindex();
        } else if (random.nextInt(10) == 0) {
            rig.requests().reindex(Options.of(Options.Action.CANCEL).toJson());
        }
    }

    private void stepReindex() {
        rig.engine().tick();
        rig.takeIn();
        // Its last step waits for Algolia, which a test with one thread cannot then release.
        if (rig.store()
                .read(Plan::of)
                .filter(plan -> plan.step() == Plan.Step.TIDY)
                .isPresent()) {
            algolia.resumePublishing();
        }
        rig.stepReindex();
    }

    /** A late write lands within the quiet time, which is what that setting promises. */
    private void passTime(Duration time) {
        if (Duration.between(landed, clock.instant()).plus(time).toMillis() > 900) {
            algolia.landLateWrites();
            landed = clock.instant().plus(time);
        }
        clock.advance(time);
    }

    private Optional<Chunk> takeAny(List<Chunk> chunks) {
        return chunks.isEmpty() ? Optional.empty() : Optional.of(chunks.remove(random.nextInt(chunks.size())));
    }
}
