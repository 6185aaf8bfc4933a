package dev.camelia.sync;

import dev.camelia.algolia.Answer;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.Outlet;
import dev.camelia.algolia.Write;
import dev.camelia.model.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The writes of one request. */
public final class Batch {
    private final Chunk chunk;
    private final Outlet outlet;
    private final List<Step> steps;

    private Batch(Chunk chunk, Outlet outlet, List<Step> steps) {
        this.steps = steps;
        this.chunk = chunk;
        this.outlet = outlet;
    }

    static List<Batch> cut(Chunk chunk) {
        List<Batch> batches = new ArrayList<>();
        chunk.steps.stream()
                .collect(Collectors.groupingBy(step -> step.target.outlet(), LinkedHashMap::new, Collectors.toList()))
                .forEach((outlet, steps) -> {
                    int from = 0;
                    for (List<Write> writes : Write.inBatches(
                            steps.stream().map(step -> step.write).toList(),
                            outlet.application().settings().bytesABatch())) {
                        batches.add(new Batch(chunk, outlet, steps.subList(from, from + writes.size())));
                        from += writes.size();
                    }
                });
        return batches;
    }

    /** Sends it, and notes each write's outcome. Refused records are singled out, so that the rest go on. */
    void dispatch() throws InterruptedException {
        send(steps);
    }

    private void send(List<Step> part) throws InterruptedException {
        if (part.isEmpty() || chunk.failure.isPresent()) {
            return;
        }
        Answer answer = outlet.write(part.stream().map(step -> step.write).toList(), chunk.lane);
        part.forEach(step -> step.mayLandLate |= answer.mayLandLate());
        if (answer instanceof Answer.Accepted accepted) {
            chunk.requests++;
            for (Step step : part) {
                step.outcome = Step.Outcome.ACCEPTED;
                chunk.tasks.merge(
                        step.target, accepted.tasks().getOrDefault(step.write.index(), Application.NO_TASK), Math::max);
            }
        } else if (answer instanceof Answer.Failed failed) {
            chunk.failure = Optional.of(failed);
            part.stream().filter(step -> failed.mayBeApplied()).forEach(step -> step.outcome = Step.Outcome.UNSURE);
        } else {
            isolate(part, (Answer.Refused) answer);
        }
    }

    private void isolate(List<Step> part, Answer.Refused refused) throws InterruptedException {
        // Algolia does not promise that nothing of a refused batch was applied.
        part.forEach(step -> step.outcome = Step.Outcome.UNSURE);
        int limit = refused.sizeLimit().orElse(Integer.MAX_VALUE);
        Map<Boolean, List<Step>> tooBig =
                part.stream().collect(Collectors.partitioningBy(step -> step.write.body().length > limit));
        List<Step> over = tooBig.getOrDefault(true, List.of());
        if (!over.isEmpty()) {
            over.forEach(step -> refuse(
                    step,
                    "it has " + Text.number(step.write.body().length) + " bytes, and the plan's limit is "
                            + Text.number(limit)));
            send(tooBig.getOrDefault(false, List.of()));
        } else if (part.size() == 1) {
            refuse(part.get(0), refused.message());
        } else {
            send(part.subList(0, part.size() / 2));
            send(part.subList(part.size() / 2, part.size()));
        }
    }

    private static void refuse(Step step, String why) {
        step.outcome = Step.Outcome.REFUSED;
        step.refusal = why;
    }

    @Override
    public String toString() {
        return Text.count(steps.size(), "write");
    }
}
