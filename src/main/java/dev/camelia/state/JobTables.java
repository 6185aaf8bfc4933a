package dev.camelia.state;

import java.util.List;
import javax.sql.DataSource;

/** Quartz's tables in a shared state. */
public final class JobTables {
    private final PostgresBackend backend;

    JobTables(PostgresBackend backend) {
        this.backend = backend;
    }

    public DataSource connections() {
        return backend.scheduling();
    }

    /** The nodes that Quartz has not given up for dead. */
    public List<String> nodes() {
        return backend.read(
                sql -> sql.list("SELECT instance_name FROM qrtz_scheduler_state ORDER BY 1", row -> row.getString(1)));
    }

    /** Has the others clear up after a node now, and not once they have missed it. */
    public void signOff(String node) {
        backend.write(
                Backend.NO_PIPELINE,
                sql -> sql.update(
                        "UPDATE qrtz_scheduler_state SET last_checkin_time = 0 WHERE instance_name = ?", node));
    }
}
