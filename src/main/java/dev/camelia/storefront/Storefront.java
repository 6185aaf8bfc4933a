package dev.camelia.storefront;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Applications;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.LandingPage;
import dev.camelia.model.Problem;
import dev.camelia.model.Secret;
import dev.camelia.model.Troubles;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.KeyCheck;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** One pipeline as shoppers meet it. What it asks of the source and of Algolia is kept a while, since anybody may call. */
final class Storefront {
    private static final Duration SOON = Duration.ofSeconds(1);
    private static final Duration SOURCE_AGE = Duration.ofSeconds(5);
    private static final Duration SETTINGS_AGE = Duration.ofMinutes(1);
    /** A sample is a search, which Algolia bills. */
    private static final Duration SAMPLE_AGE = Duration.ofHours(1);

    private static final int SAMPLE_SIZE = 60;

    private final Pipeline pipeline;
    private final StorefrontSettings settings;
    private final Applications applications;
    private final Clock clock;
    private final Troubles troubles;
    private final Cached<List<Store>> stores;
    private final Map<AlgoliaSettings, Cached<Optional<Problem>>> keyFaults = new ConcurrentHashMap<>();
    private final Map<String, Cached<Survey>> surveys = new ConcurrentHashMap<>();

    Storefront(Pipeline pipeline, PipelineStore state, Applications applications, Clock clock) {
        this.pipeline = pipeline;
        this.applications = applications;
        this.clock = clock;
        settings = pipeline.storefront().orElseThrow();
        troubles = new Troubles(pipeline.name());
        stores = cached(
                "the storefront's stores",
                () -> state.read(tables -> Store.allOf(pipeline, settings, tables.mirror())),
                found -> found.isEmpty() ? SOON : SOURCE_AGE);
    }

    private <T> Cached<T> cached(String part, Supplier<T> source, Function<T, Duration> lifetime) {
        return new Cached<>(
                () -> {
                    try {
                        T value = source.get();
                        troubles.clear(part);
                        return value;
                    } catch (Rejection alreadyLogged) {
                        throw alreadyLogged;
                    } catch (RuntimeException e) {
                        troubles.report(part, e, false);
                        throw notReady();
                    }
                },
                lifetime);
    }

    /** The cause is for the log, not for whoever asks. */
    private static Rejection notReady() {
        return new Rejection(503, "Search is not ready yet. Please try again in a moment.");
    }

    Pipeline pipeline() {
        return pipeline;
    }

    StorefrontSettings settings() {
        return settings;
    }

    String title() {
        return settings.title().orElse(pipeline.name());
    }

    /** What makes the search key unfit to be handed out. */
    Optional<Problem> faultOfKey(AlgoliaSettings searching) {
        return keyFaults
                .computeIfAbsent(
                        searching,
                        absent -> cached(
                                "the search key of " + searching.appId(),
                                () -> KeyCheck.ofSearchKey(
                                        applications.apply(searching).rights()),
                                fault -> SETTINGS_AGE))
                .get();
    }

    /** Either may be empty. */
    Store store(String code, String locale) {
        List<Store> all = stores.get();
        if (all.isEmpty()) {
            throw notReady();
        }
        return all.stream()
                .filter(store ->
                        (code.isEmpty() || store.code().equals(code)) && (locale.isEmpty() || store.speaks(locale)))
                .min(Comparator.comparing(store -> !settings.store().equals(Optional.of(store.code()))))
                .orElseThrow(() -> Rejection.unknown("store or locale", (code + " " + locale).strip()));
    }

    Visit visit(Map<String, String> asked) {
        Store store = store(asked.getOrDefault("store", ""), asked.getOrDefault("locale", ""));
        faultOfKey(store.searching()).ifPresent(fault -> {
            troubles.report("the search key", fault, true);
            throw notReady();
        });
        Survey survey = surveys.computeIfAbsent(store.index(), index -> surveying(store.code()))
                .get();
        Optional<PriceKey> price = PriceKey.of(settings, store, survey.sample());
        List<String> currencies = store.currencies(settings).isEmpty()
                ? price.map(key -> key.currenciesIn(survey.sample())).orElse(List.of())
                : store.currencies(settings);
        List<String> groups = settings.groups().isEmpty() ? store.market().groups() : settings.groups();
        String group = asked.getOrDefault("group", "");
        Optional<Instant> signedUntil = group.isEmpty() || groups.indexOf(group) == 0
                ? Optional.empty()
                : Optional.of(signedUntil(group, asked));
        Optional<LandingPage> page = Optional.ofNullable(asked.get("landing"))
                .map(key -> store.openPages(settings, clock.instant()).stream()
                        .filter(open -> open.key().equals(key))
                        .findFirst()
                        .orElseThrow(() -> Rejection.unknown("page", key)));
        String currency = choose("currency", asked.getOrDefault("currency", "").toUpperCase(Locale.ROOT), currencies);
        return new Visit(
                settings,
                store,
                survey,
                price,
                currencies,
                currency,
                choose("customer group", group, groups),
                signedUntil,
                page);
    }

    ObjectNode config(Visit visit) {
        return BrowserConfig.of(visit, title(), stores.get(), clock.instant());
    }

    private static String choose(String what, String asked, List<String> known) {
        if (!asked.isEmpty() && !known.contains(asked)) {
            throw Rejection.unknown(what, asked);
        }
        return asked.isEmpty() && !known.isEmpty() ? known.get(0) : asked;
    }

    private Instant signedUntil(String group, Map<String, String> asked) {
        String expires = asked.getOrDefault("expires", "");
        boolean signed = expires.matches("\\d{1,12}")
                && settings.signingSecret()
                        .map(secret -> new Secret(secret.sign(pipeline.name() + ":" + group + ":" + expires)))
                        .filter(expected -> expected.matches(
                                asked.getOrDefault("signature", "").toLowerCase(Locale.ROOT)))
                        .isPresent();
        if (!signed) {
            throw new Rejection(403, "A customer group needs expires and a signature made with the signing-secret.");
        } else if (Long.parseLong(expires) <= clock.instant().getEpochSecond()) {
            throw new Rejection(403, "The signature has expired.");
        }
        return Instant.ofEpochSecond(Long.parseLong(expires));
    }

    private Cached<Survey> surveying(String code) {
        Cached<Sample> sample = cached(
                "sampling " + code,
                () -> {
                    Store store = store(code, "");
                    return Sample.of(applications
                            .apply(store.searching())
                            .index(store.index())
                            .sample(SAMPLE_SIZE));
                },
                found -> found.paths().isEmpty() ? SOON : SAMPLE_AGE);
        return cached(
                "the settings of " + code,
                () -> {
                    Store store = store(code, "");
                    return Survey.of(
                            store,
                            settings,
                            applications.apply(
                                    pipeline.algoliaOf(store.products().index())),
                            sample.get());
                },
                survey -> survey.sample().paths().isEmpty()
                        ? SOON
                        : survey.missing().isEmpty() ? SETTINGS_AGE : SOURCE_AGE);
    }
}
