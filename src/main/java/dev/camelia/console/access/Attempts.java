package dev.camelia.console.access;

import dev.camelia.model.ClockMeter;
import dev.camelia.model.Text;
import io.github.bucket4j.Bucket;
import jakarta.servlet.http.HttpServletRequest;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.core.Authentication;
import org.springframework.util.ConcurrentLruCache;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/**
 * Checks passwords, and limits the wrong ones. An account is never locked as a whole: each address has its own allowance
 * for it, and the browsers that have signed in to it have one that no stranger can use up.
 */
final class Attempts implements AuthenticationManager {
    static final int ALLOWED = 10;
    static final Duration ONE_MORE_AFTER = Duration.ofMinutes(1);
    private static final int REMEMBERED = 10_000;
    private static final Logger LOG = LoggerFactory.getLogger(Attempts.class);

    private record Caller(String name, String origin) {}

    private final Accounts accounts;
    private final AuthenticationManager passwords;
    private final KnownBrowsers browsers;
    private final ConcurrentLruCache<Caller, Bucket> forAccounts;
    /** Treated alike, so that the limit tells no names, but kept apart, so that a flood of them displaces nobody. */
    private final ConcurrentLruCache<Caller, Bucket> forOtherNames;

    Attempts(Accounts accounts, KnownBrowsers browsers, Clock clock) {
        this.accounts = accounts;
        this.browsers = browsers;
        passwords = new ProviderManager(accounts.provider());
        forAccounts = new ConcurrentLruCache<>(REMEMBERED, caller -> allowance(clock));
        forOtherNames = new ConcurrentLruCache<>(REMEMBERED, caller -> allowance(clock));
    }

    /** @throws LockedException without looking at the password, while the caller has no attempt left */
    @Override
    public Authentication authenticate(Authentication claim) {
        HttpServletRequest request =
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
        String name = claim.getName();
        boolean real = accounts.has(name);
        Caller caller = new Caller(
                real ? name : Text.shorten(name, 100),
                browsers.knows(request, name) ? "a known browser" : networkOf(request.getRemoteAddr()));
        Bucket left = (real ? forAccounts : forOtherNames).get(caller);
        // One at a time, or guesses sent together would all find the same attempt left.
        synchronized (left) {
            if (left.getAvailableTokens() == 0) {
                throw new LockedException("too many wrong passwords");
            }
            try {
                return passwords.authenticate(claim);
            } catch (BadCredentialsException wrong) {
                if (left.tryConsumeAndReturnRemaining(1).getRemainingTokens() == 0 && real) {
                    LOG.warn("too many wrong passwords for {} from {}, which must wait", name, caller.origin());
                }
                throw wrong;
            }
        }
    }

    /** Whoever has one IPv6 address has the 2^64 around it. */
    static String networkOf(String address) {
        if (!address.contains(":")) {
            return address;
        }
        try {
            // In brackets it is only ever parsed, never looked up.
            InetAddress parsed = InetAddress.getByName("[" + address + "]");
            return parsed instanceof Inet6Address
                    ? parsed.getHostAddress().replaceFirst("(:[^:]+){4}$", "::/64")
                    : parsed.getHostAddress();
        } catch (UnknownHostException e) {
            return "an unreadable address";
        }
    }

    private static Bucket allowance(Clock clock) {
        return Bucket.builder()
                .addLimit(limit -> limit.capacity(ALLOWED).refillGreedy(1, ONE_MORE_AFTER))
                .withCustomTimePrecision(new ClockMeter(clock))
                .build();
    }
}
