package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Place;
import dev.camelia.model.Secret;
import dev.camelia.model.Text;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Events about what visitors click and buy. */
public record InsightsSettings(
        @JsonPropertyDescription("A cookie of the shop's that says that the visitor has consented.")
        Optional<String> consentCookie,

        @JsonPropertyDescription(
                "The bearer token with which the shop's server posts events. Without it there is no endpoint.")
        Optional<Secret> token,

        @JsonPropertyDescription("A folder of order files, with a row for each line of an order.")
        Optional<Place> orders,

        @JsonPropertyDescription("The files' own names for our fields, such as {order: Order No, objectID: SKU}.")
        Map<String, String> columns,

        @JsonPropertyDescription("The files' encoding, such as windows-1252; by default UTF-8.")
        Optional<Charset> encoding,

        @JsonPropertyDescription("How the files write numbers, such as 1.299,00, where that is ambiguous.")
        Optional<NumberSample> numberFormat,

        @JsonPropertyDescription("How the files write dates, such as dd/MM/yyyy, where that is ambiguous.")
        Optional<DatePattern> dateFormat,

        @JsonPropertyDescription("The zone of times that name none.") @Default("UTC")
        ZoneId timeZone) {

    private static final List<String> FIELDS = List.of(
            "order",
            "userToken",
            "authenticatedUserToken",
            "store",
            "currency",
            "time",
            "objectID",
            "quantity",
            "price",
            "discount",
            "queryID");

    public InsightsSettings {
        token.ifPresent(secret -> Limits.secret("token", secret));
        for (String field : columns.keySet()) {
            if (!FIELDS.contains(field)) {
                throw new BadUsage("an order has no field " + Text.quote(field), Spelling.advice(field, FIELDS));
            }
        }
    }

    public String columnOf(String field) {
        return columns.getOrDefault(field, field);
    }
}
