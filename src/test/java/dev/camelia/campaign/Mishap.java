package dev.camelia.campaign;

import dev.camelia.model.Json;
import dev.camelia.sync.Requests;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Node;
import java.time.Duration;
import java.util.Random;
import java.util.function.Consumer;

/** The kinds of fault. Each begins, lasts for a while, and is mended. */
enum Mishap {
    KILL,
    /** Longer than a lease, if there are other nodes to take over. */
    FREEZE,
    TOO_MANY_REQUESTS,
    SERVER_ERROR,
    ERROR_AFTER_APPLYING,
    RESET,
    LATE_WRITE,
    SOURCE_RESTART,
    STATE_RESTART,
    FULL_DISK,
    CUT_OFF_FILE,
    CLOCK_JUMP,
    KILL_IN_REINDEX;

    boolean suits(Arena arena) {
        return this != STATE_RESTART || arena.postgres.isPresent();
    }

    /** @param busy keeps the inputs changing for so long */
    void strike(Arena arena, Random random, Consumer<Duration> busy) {
        int number = random.nextInt(arena.nodes.size());
        Node node = arena.nodes.get(number);
        Duration moment = Duration.ofMillis(500 + random.nextInt(1500));
        Runnable mend = switch (this) {
            case KILL, KILL_IN_REINDEX -> {
                if (this == KILL_IN_REINDEX) {
                    arena.producers.forEach(
                            producer -> arena.requests(producer).askUnlessOpen(Requests.REINDEX, Json.object()));
                    for (int looks = 0; looks < 20 && !arena.isReindexing(node); looks++) {
                        busy.accept(Duration.ofMillis(200));
                    }
                    busy.accept(Duration.ofMillis(random.nextInt(2500)));
                }
                arena.killsInReindex += arena.isReindexing(node) ? 1 : 0;
                node.kill();
                yield () -> {
                    arena.nodes.set(number, arena.start(number));
                    arena.nodes.get(number).awaitRunning();
                };
            }
            case FREEZE -> {
                node.freeze();
                busy.accept(Duration.ofSeconds(arena.postgres.isPresent() ? random.nextInt(30) : 1));
                yield node::wake;
            }
            case TOO_MANY_REQUESTS -> inject(arena, Fault.refuse(429).onEveryCall());
            case SERVER_ERROR -> inject(arena, Fault.refuse(503).onEveryCall());
            case ERROR_AFTER_APPLYING ->
                inject(arena, Fault.refuseAfterApplying(500).onEveryCall());
            case RESET ->
                inject(
                        arena,
                        (random.nextBoolean() ? Fault.dropBeforeApplying() : Fault.dropAfterApplying()).onEveryCall());
            case LATE_WRITE -> {
                Runnable clear = inject(arena, Fault.applyLate().times(3));
                yield () -> {
                    clear.run();
                    arena.algolia.landLateWrites();
                };
            }
            case SOURCE_RESTART -> {
                arena.magento.database().stopServer();
                arena.erp.stopServer();
                yield arena.erp::startServer;
            }
            case STATE_RESTART -> {
                arena.postgres.orElseThrow().stopServer();
                yield arena.postgres.orElseThrow()::startServer;
            }
            case FULL_DISK -> {
                node.limitFiles("0");
                yield () -> node.limitFiles("unlimited");
            }
            case CUT_OFF_FILE -> arena.feed.cutOff(random);
            case CLOCK_JUMP -> {
                arena.setClockAhead(Duration.ofHours(random.nextBoolean() ? 2 : -2));
                yield () -> arena.setClockAhead(Duration.ZERO);
            }
        };
        busy.accept(moment);
        mend.run();
    }

    private static Runnable inject(Arena arena, Fault fault) {
        arena.algolia.inject(fault);
        return arena.algolia::clearFaults;
    }
}
