package dev.camelia.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Drop;
import dev.camelia.testing.Rig;
import dev.camelia.testing.SftpDrop;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Base64;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SftpFolderTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    SftpDrop drop;

    Shop shop;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        shop = new Shop(folder, algolia);
        drop = new SftpDrop(folder.resolve("home/in"));
        drop.put("all.csv", "objectID\nA\n");
    }

    Shop reading(String place) {
        return shop.pipelines("p: {settle: 0s, source: {type: feed, snapshots: " + place + "}}");
    }

    @Test
    void sendsNoPasswordToAServerWithAnotherKey() {
        assertThat(reading(drop.place().replace(drop.fingerprint(), "SHA256:other"))
                        .run("sync")
                        .exits(1)
                        .all())
                .contains(drop.fingerprint(), "is not its host-key");
        assertThat(reading(drop.place().replaceFirst(", host-key.*", "}"))
                        .run("sync")
                        .exits(2)
                        .all())
                .contains("ssh-keyscan");
        assertThat(drop.passwordsSeen()).isZero();
    }

    @Test
    void logsInWithAKeyAndReadsOneFileInTheHomeFolder() throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        drop.admit(pair.getPublic());
        shop.write(
                "key",
                "-----BEGIN PRIVATE KEY-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(pair.getPrivate().getEncoded()) + "\n-----END PRIVATE KEY-----\n");
        reading(drop.place()
                        .replace("password: " + Drop.PASSWORD, "private-key: key")
                        .replace("/in'", "/~/in/all.csv'"))
                .sync();
        assertThat(algolia.records("p")).containsOnlyKeys("A");
    }

    @Test
    void reconnectsAndFollowsLinksAndNamesThatLookLikePatterns() throws IOException {
        try (Rig rig = new Rig(reading(drop.place()), "p", new TestClock(Instant.now()))) {
            rig.sync();
            drop.hangUp();
            drop.put("../target", "objectID\nA\nB\n");
            Files.createSymbolicLink(shop.path("home/in/*.csv"), Path.of("../target"));
            assertThat(rig.sync().error()).isEmpty();
            assertThat(algolia.records("p")).containsOnlyKeys("A", "B");
        }
    }
}
