package dev.camelia.inbox;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file's name says about it. */
public final class FileNames {
    /** Name order, with runs of digits compared by value. */
    static final Comparator<String> ORDER =
            Comparator.comparing(FileNames::padded).thenComparing(Comparator.naturalOrder());

    static final List<String> MARKERS = List.of(".done", ".ready", ".ok");

    private static final Pattern UNPRINTABLE = Pattern.compile("[^ -~]");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern COUNTED = Pattern.compile("(\\D*)(0\\d{0,17}|\\d{1,5})(\\D*)");
    private static final Pattern EXTENSION = Pattern.compile("(?i)(\\.[a-z]{1,7})?(\\.gz|\\.zip)?$");
    private static final Pattern SIDE_FILE = Pattern.compile(
            "(?i)(.*/)?([.~#].*|__MACOSX/.*|thumbs\\.db|desktop\\.ini|.*~|.*\\.te?mp\\.\\w+|(readme|licen[cs]e)\\.(txt|md)"
                    + "|.*\\.(tmp|temp|part|partial|filepart|crdownload|download|uploading|inprogress|swp|bak|lock|meta|md5|sha1|sha256|done|ready|ok))");
    private static final Pattern OPEN_ENDED = Pattern.compile("(?i).*\\.(csv|tsv|txt|ndjson|jsonl)");

    /** @param series the name around the number, which tells counters in one folder apart */
    record Counter(String series, long number) {}

    private FileNames() {}

    /** Whether it is an editor's, uploader's or Mac's own file, or only says something about another. */
    public static boolean isSideFile(String path) {
        return SIDE_FILE.matcher(path.replaceFirst("^(\\.{1,2}/)+", "")).matches();
    }

    /** The names that a glob admits, in any letter case, without side files. */
    static Predicate<String> matching(String include) {
        PathMatcher glob = FileSystems.getDefault().getPathMatcher("glob:" + plain(include));
        return name -> !isSideFile(name) && glob.matches(Path.of(plain(name)));
    }

    // A remote name may have letters that no path can have in this machine's locale.
    private static String plain(String text) {
        return UNPRINTABLE
                .matcher(text.toLowerCase(Locale.ROOT))
                .replaceAll(letter -> "%" + letter.group().codePointAt(0));
    }

    /** Whether its format cannot show that the file is complete. */
    static boolean isOpenEnded(String name) {
        return OPEN_ENDED.matcher(name).matches();
    }

    /** A name with one number is counted, unless that is long and unpadded like a date or a timestamp. */
    static Optional<Counter> counter(String name) {
        Matcher parts = COUNTED.matcher(stem(name));
        if (!parts.matches() || isDayFirstDate(parts.group(2))) {
            return Optional.empty();
        }
        return Optional.of(new Counter(parts.group(1) + "#" + parts.group(3), Long.parseLong(parts.group(2))));
    }

    private static boolean isDayFirstDate(String digits) {
        return digits.matches("0[1-9][0-3]\\d20\\d\\d");
    }

    static String stem(String name) {
        return EXTENSION.matcher(name).replaceFirst("");
    }

    private static String padded(String name) {
        return DIGITS.matcher(name)
                .replaceAll(digits -> "0".repeat(Math.max(0, 24 - digits.group().length())) + digits.group());
    }
}
