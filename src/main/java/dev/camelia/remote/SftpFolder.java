package dev.camelia.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import dev.camelia.inbox.Folder;
import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A folder, or one file, on an SFTP server. One connection is kept, and each request has a channel of its own. */
final class SftpFolder extends RemoteFolder {
    /** A listing has this many timeouts in all. */
    private static final int LISTING_TIMEOUTS = 4;

    private interface Request<T> {
        T run(ChannelSftp channel) throws SftpException;
    }

    private final Remote.Sftp settings;
    private final String path;
    private final HostKeys hostKeys;
    private @Nullable Session session;

    private SftpFolder(Remote.Sftp settings) {
        super(settings);
        this.settings = settings;
        String given = settings.uri().getPath();
        path = given.isEmpty() ? "." : given.replaceFirst("^/~(?=/|$)", ".");
        hostKeys = new HostKeys(settings.hostKey());
    }

    static Folder of(Remote.Sftp settings) {
        return new SftpFolder(settings);
    }

    @Override
    boolean walk(Consumer<File> files) throws IOException {
        return ask(timeout.multipliedBy(LISTING_TIMEOUTS), channel -> {
            Optional<SftpATTRS> place = stat(channel, path);
            if (place.isPresent() && place.get().isDir()) {
                List<String> links = new ArrayList<>();
                channel.ls(literal(path), entry -> {
                    if (entry.getAttrs().isLink()) {
                        links.add(entry.getFilename());
                    } else {
                        file(entry.getFilename(), entry.getAttrs()).ifPresent(files);
                    }
                    return ChannelSftp.LsEntrySelector.CONTINUE;
                });
                for (String link : links) {
                    stat(channel, path + "/" + link)
                            .flatMap(target -> file(link, target))
                            .ifPresent(files);
                }
            } else {
                place.flatMap(facts -> file(path.substring(path.lastIndexOf('/') + 1), facts))
                        .ifPresent(files);
            }
            return place.isPresent();
        });
    }

    @Override
    public Optional<File> find(String name) {
        return attempt(
                Text.shorten(name, 200) + " cannot be looked up in " + address,
                () -> ask(
                        timeout, channel -> stat(channel, pathOf(channel, name)).flatMap(facts -> file(name, facts))));
    }

    @Override
    void download(File file, OutputStream out) throws IOException {
        ask(downloadTimeout, channel -> {
            channel.get(literal(pathOf(channel, file.name())), out);
            return true;
        });
    }

    private String pathOf(ChannelSftp channel, String name) throws SftpException {
        return stat(channel, path).orElseThrow(() -> Folder.missing(address)).isDir() ? path + "/" + name : path;
    }

    private static Optional<File> file(String name, SftpATTRS facts) {
        long seconds = Integer.toUnsignedLong(facts.getMTime());
        return facts.isDir()
                ? Optional.empty()
                : Optional.of(new File(
                        name, facts.getSize(), Instant.ofEpochSecond(seconds), facts.getSize() + ":" + seconds));
    }

    private static Optional<SftpATTRS> stat(ChannelSftp channel, String path) throws SftpException {
        try {
            return Optional.of(channel.stat(literal(path)));
        } catch (SftpException e) {
            if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** JSch takes every path as a pattern. */
    private static String literal(String path) {
        return path.replaceAll("[\\\\*?]", "\\\\$0");
    }

    // Keep-alives notice a dead connection, but not a server that keeps it up and never answers.
    private <T> T ask(Duration longest, Request<T> request) throws IOException {
        try {
            ChannelSftp channel = openChannel();
            CompletableFuture<Boolean> answered = new CompletableFuture<>();
            CompletableFuture<Void> hangUp = answered.completeOnTimeout(
                            false, longest.toMillis(), TimeUnit.MILLISECONDS)
                    .thenRun(channel::disconnect);
            try {
                return request.run(channel);
            } catch (SftpException e) {
                throw hangUp.isDone()
                        ? new IOException("it was not done after " + Text.duration(longest))
                        : new IOException(e);
            } finally {
                answered.complete(true);
            }
        } catch (JSchException e) {
            throw new IOException(e);
        }
    }

    private synchronized ChannelSftp openChannel() throws JSchException {
        if (session != null) {
            try {
                return channelOf(session);
            } catch (JSchException droppedWhileIdle) {
                close();
            }
        }
        session = connect();
        return channelOf(session);
    }

    private ChannelSftp channelOf(Session connected) throws JSchException {
        ChannelSftp channel = (ChannelSftp) connected.openChannel("sftp");
        channel.connect((int) timeout.toMillis());
        return channel;
    }

    private Session connect() throws JSchException {
        JSch ssh = new JSch();
        hostKeys.forgetRefusal();
        ssh.setHostKeyRepository(hostKeys);
        if (settings.privateKey().isPresent()) {
            ssh.addIdentity(
                    settings.privateKey().get().toString(),
                    settings.passphrase()
                            .map(secret -> secret.reveal().getBytes(UTF_8))
                            .orElse(null));
        }
        URI url = settings.uri();
        Session fresh = ssh.getSession(
                settings.user().orElseGet(url::getUserInfo), url.getHost(), url.getPort() < 0 ? 22 : url.getPort());
        settings.password()
                .ifPresent(password -> fresh.setPassword(password.reveal().getBytes(UTF_8)));
        fresh.setConfig("StrictHostKeyChecking", "yes");
        fresh.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
        fresh.setDaemonThread(true);
        fresh.setServerAliveInterval((int) timeout.toMillis());
        fresh.connect((int) timeout.toMillis());
        return fresh;
    }

    @Override
    Optional<Problem> explain(Exception thrown) {
        if (hostKeys.refused().isPresent()) {
            return hostKeys.refused()
                    .map(key -> new Problem(
                            "the server's key " + key + " is not its host-key, so no credentials were sent",
                            "If the server's owner confirms this key, add it to host-key."));
        }
        boolean denied = thrown.getCause() instanceof SftpException refused
                && refused.id == ChannelSftp.SSH_FX_PERMISSION_DENIED;
        return denied || String.valueOf(thrown.getMessage()).matches("(?s).*(Auth|AUTH) (fail|cancel).*")
                ? Optional.of(new Problem(
                        "the server refused access",
                        "Check that the credentials are right and may list and read there."))
                : Optional.empty();
    }

    @Override
    public synchronized void close() {
        if (session != null) {
            session.disconnect();
            session = null;
        }
    }
}
