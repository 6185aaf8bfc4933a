package dev.camelia.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.model.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FolderEventsTest {
    @TempDir
    Path folder;

    @AutoClose
    final FolderEvents events = new FolderEvents();

    @Test
    @EnabledOnOs(OS.LINUX)
    void everyPipelineThatSharesAFolderHearsOfANewFile() throws IOException {
        // The one file system that every Linux has and that is known to tell.
        Path shared = Files.createTempDirectory(Path.of("/dev/shm"), "camelia");
        List<Signal> pipelines = List.of(new Signal(), new Signal());
        try {
            assertThat(pipelines).allMatch(signal -> events.tell(shared, signal));

            Files.writeString(shared.resolve("000001.zip"), "");

            await().until(() -> pipelines.stream().allMatch(signal -> signal.count() > 0));
        } finally {
            org.springframework.util.FileSystemUtils.deleteRecursively(shared);
        }
    }

    @Test
    void aMissingFolderIsLeftToTheListing() {
        assertThat(events.tell(folder.resolve("missing"), new Signal())).isFalse();
    }
}
