package dev.camelia.inbox;

import dev.camelia.state.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** The temporary files of the one input that a pipeline is taking in. */
final class Scratch {
    private Scratch() {}

    static Path fresh(Workspace workspace, String purpose) throws IOException {
        Path folder = Files.createDirectories(workspace.store().scratch().resolve(purpose));
        PathUtils.cleanDirectory(folder);
        return folder;
    }

    static void clear(Workspace workspace) throws IOException {
        if (Files.exists(workspace.store().scratch())) {
            PathUtils.cleanDirectory(workspace.store().scratch());
        }
    }
}
