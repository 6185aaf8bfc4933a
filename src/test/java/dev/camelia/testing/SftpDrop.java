package dev.camelia.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** A folder behind Apache MINA's SFTP server. */
public final class SftpDrop extends DiskDrop {
    private final SshServer server = SshServer.setUpDefaultServer();
    private final SimpleGeneratorHostKeyProvider keys = new SimpleGeneratorHostKeyProvider();
    private final AtomicInteger logins = new AtomicInteger();

    public SftpDrop(Path folder) throws IOException {
        super(folder);
        SftpSubsystemFactory sftp = new SftpSubsystemFactory();
        sftp.addSftpEventListener(new SftpEventListener() {
            @Override
            public void open(ServerSession session, String remoteHandle, Handle handle) {
                downloads.addAndGet(handle instanceof FileHandle ? 1 : 0);
            }
        });
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(keys);
        server.setPasswordAuthenticator(
                (user, password, session) -> logins.incrementAndGet() > 0 && password.equals(PASSWORD));
        server.setPublickeyAuthenticator((user, key, session) -> false);
        server.setFileSystemFactory(new VirtualFileSystemFactory(folder.getParent()));
        server.setSubsystemFactories(List.of(sftp));
        server.start();
    }

    @Override
    public String place() {
        return "{url: 'sftp://shop@127.0.0.1:%d/%s', password: %s, host-key: '%s'}"
                .formatted(server.getPort(), folder.getFileName(), PASSWORD, fingerprint());
    }

    public String fingerprint() {
        return KeyUtils.getFingerPrint(keys.loadKeys(null).get(0).getPublic());
    }

    public void admit(PublicKey admitted) {
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(key, admitted));
    }

    public int passwordsSeen() {
        return logins.get();
    }

    public void hangUp() {
        server.getActiveSessions().forEach(session -> session.close(true));
    }

    @Override
    public void close() {
        server.close(true);
    }
}
