package dev.camelia.routes;

import dev.camelia.sync.Engine;
import org.apache.camel.spi.IdempotentRepository;
import org.apache.camel.support.service.ServiceSupport;

/** Lets Camel's idempotent consumer read the consumed marks. Only a file's own commit writes one. */
final class ConsumedMarks extends ServiceSupport implements IdempotentRepository {
    private final Engine engine;

    ConsumedMarks(Engine engine) {
        this.engine = engine;
    }

    @Override
    public boolean contains(String key) {
        return engine.inbox().orElseThrow().wasConsumed(key);
    }

    @Override
    public boolean add(String key) {
        return true;
    }

    @Override
    public boolean remove(String key) {
        return false;
    }

    @Override
    public boolean confirm(String key) {
        return true;
    }

    @Override
    public void clear() {
        throw new UnsupportedOperationException("consumed marks belong to the mirror, and cannot go without it");
    }
}
