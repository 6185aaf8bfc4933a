package dev.camelia.source.sfcc.settings;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Exports hold neither host names nor the site's URL rules. */
public record UrlSettings(
        @JsonPropertyDescription("The storefront's address, such as https://www.example.com.")
        Optional<String> storefront,

        @JsonPropertyDescription("The address that serves the catalog's images. Default: the storefront's.")
        Optional<String> images,

        @JsonPropertyDescription("A product page, with {site}, {locale}, {id} and {page-url}.")
        @Default("'" + PIPELINES + "Product-Show?pid={id}'")
        String product,

        @JsonPropertyDescription("A category page, with the same placeholders.")
        @Default("'" + PIPELINES + "Search-Show?cgid={id}'")
        String category,

        @JsonPropertyDescription("A content page, with the same placeholders.")
        @Default("'" + PIPELINES + "Page-Show?cid={id}'")
        String content) {

    public static final String PIPELINES = "/on/demandware.store/Sites-{site}-Site/{locale}/";

    private static final Pattern UNKNOWN = Pattern.compile("\\{(?!(?:site|locale|id|page-url)})[^}]*}");

    public UrlSettings {
        for (String template : List.of(product, category, content)) {
            Matcher unknown = UNKNOWN.matcher(template);
            if (unknown.find()) {
                throw new BadUsage(
                        Text.quote(template) + " has the unknown placeholder " + unknown.group(),
                        "Use {site}, {locale}, {id} or {page-url}.");
            }
        }
        for (String address :
                Stream.concat(storefront.stream(), images.stream()).toList()) {
            if (!address.matches("https?://\\S+")) {
                throw new BadUsage(Text.quote(address) + " is not a web address", "Begin it with https://.");
            }
        }
    }
}
