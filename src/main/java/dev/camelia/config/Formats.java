package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.ZoneId;
import java.util.Optional;

/** How numbers and dates are spelt in text. A field's own formats go before its pipeline's. */
public record Formats(
        @JsonPropertyDescription("An example of how numbers are written: 1,299.00 or 1.299,00.")
        Optional<NumberSample> numberFormat,

        @JsonPropertyDescription("A pattern such as dd/MM/yyyy, or one of unix, unix-millis and excel.")
        Optional<DatePattern> dateFormat,

        @JsonPropertyDescription("The zone of dates that state none; UTC if left out.")
        Optional<ZoneId> timeZone) {

    public Formats or(Formats other) {
        return new Formats(
                numberFormat.or(other::numberFormat), dateFormat.or(other::dateFormat), timeZone.or(other::timeZone));
    }
}
