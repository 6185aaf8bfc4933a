package dev.camelia.remote;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The keys that an SFTP server may have. It learns none, and remembers what it was last shown for the message. */
final class HostKeys implements HostKeyRepository {
    private final Set<String> words;
    private volatile Optional<String> refused = Optional.empty();

    /** @param known fingerprints or public keys, alone or in the lines that OpenSSH's tools print */
    HostKeys(List<String> known) {
        words = known.stream().flatMap(Pattern.compile("\\s+")::splitAsStream).collect(Collectors.toSet());
    }

    /** The fingerprint of the last key that was offered, if it was unknown. */
    Optional<String> refused() {
        return refused;
    }

    void forgetRefusal() {
        refused = Optional.empty();
    }

    @Override
    public int check(String host, byte[] key) {
        String fingerprint = fingerprint(key);
        boolean known = words.contains(fingerprint)
                || words.contains(Base64.getEncoder().encodeToString(key));
        refused = known ? Optional.empty() : Optional.of(fingerprint);
        return known ? OK : NOT_INCLUDED;
    }

    private static String fingerprint(byte[] key) {
        try {
            return "SHA256:"
                    + Base64.getEncoder()
                            .withoutPadding()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(key));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}

    @Override
    public String getKnownHostsRepositoryID() {
        return "host-key";
    }

    @Override
    public HostKey[] getHostKey() {
        return new HostKey[0];
    }

    @Override
    public HostKey[] getHostKey(String host, String type) {
        return getHostKey();
    }
}
