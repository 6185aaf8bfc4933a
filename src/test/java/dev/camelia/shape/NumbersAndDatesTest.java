package dev.camelia.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.config.DatePattern;
import dev.camelia.config.NumberSample;
import dev.camelia.model.BadUsage;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersAndDatesTest {
    private static Numbers numbers(String sample) {
        return new Numbers(Optional.ofNullable(sample).map(NumberSample::new));
    }

    private static Dates dates(String pattern) {
        return new Dates(Optional.ofNullable(pattern).map(DatePattern::new), ZoneId.of("Europe/Paris"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1299||1299
            007||7
            12,5||12.5
            .5||0.5
            0.125||0.125
            0,125||0.125
            1234.567||1234.567
            1,299.00||1299
            1.299,00||1299
            1\u202f299,50 €||1299.5
            CHF 1'299.50||1299.5
            1,299,000||1299000
            1,23,456.50||123456.5
            15.00 USD||15
            -$5.10||-5.1
            R$ 5,10||5.1
            (5.10)||-5.1
            5.10-||-5.1
            12,- kr||12
            1.299E+3||1299
            12345678901234567890||12345678901234567890
            1.299|1.299,00|1299
            1.299|1,299.00|1.299
            1,299|1 299,00|1.299
            1,299|1299.00|1299
            """)
    void readsNumbers(String text, String format, BigDecimal expected) {
        assertThat(numbers(format).read(text).decimalValue()).isEqualByComparingTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.299||may be 1.299 or 1299
            $1,299||may be 1299 or 1.299
            12.50|1.299,00|decimal mark is a comma
            12,50|1,299.00|decimal mark is a point
            12E500||not a number
            12 kg||not a number
            12 PCS||not a number
            15%||not a number
            1€500||not a number
            10-20||not a number
            10 20||not a number
            1.2.3||not a number
            --5||not a number
            NaN||not a number
            .||not a number
            $||not a number
            """)
    void refusesNumbersInDoubt(String text, String format, String cause) {
        assertThatThrownBy(() -> numbers(format).read(text))
                .isInstanceOf(Unfit.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aNumberInAnyLocaleIsReadRightOrRefused() {
        Random random = new Random(3);
        for (int round = 0; round < 5000; round++) {
            BigDecimal number = BigDecimal.valueOf(
                    random.nextLong() % (long) Math.pow(10, 1 + random.nextInt(10)), random.nextInt(5));
            Locale locale = Locale.forLanguageTag(
                    List.of("en-US", "de-DE", "fr-FR", "de-CH").get(random.nextInt(4)));
            String text =
                    String.format(locale, "%" + (random.nextBoolean() ? "," : "") + "." + number.scale() + "f", number);

            assertThat(numbers(String.format(locale, "%,.2f", 1299.0))
                            .read(text)
                            .decimalValue())
                    .isEqualByComparingTo(number);
            if (numbers(null).reads(text)) {
                assertThat(numbers(null).read(text).decimalValue()).isEqualByComparingTo(number);
            } else {
                assertThat(text).matches("-?\\d{1,3}[.,]\\d{3}");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-01-31||2027-01-30T23:00:00Z
            20270131||2027-01-30T23:00:00Z
            2027/7/1 08:30||2027-07-01T06:30:00Z
            2027-01-31T08:30:15.250Z||2027-01-31T08:30:15Z
            2027-01-31 08:30:15 -0500||2027-01-31T13:30:15Z
            31.01.2027||2027-01-30T23:00:00Z
            1/31/2027 12:05 AM||2027-01-30T23:05:00Z
            02/02/2027||2027-02-01T23:00:00Z
            Sun, 31 Jan 2027 08:30:00 GMT||2027-01-31T08:30:00Z
            January 31st, 2027||2027-01-30T23:00:00Z
            1801384200||2027-01-31T08:30:00Z
            1801384200999||2027-01-31T08:30:00Z
            1/2/2027|DD/MM/YYYY|2027-01-31T23:00:00Z
            01/02/2027 3:00 pm|MM/dd/yyyy|2027-01-02T14:00:00Z
            01.02.27 10h30|dd.MM.yy HH'h'mm|2027-02-01T09:30:00Z
            01022027|ddMMyyyy|2027-01-31T23:00:00Z
            2027-02-01|dd/MM/yyyy|2027-01-31T23:00:00Z
            46418.5|excel|2027-01-31T11:00:00Z
            0|unix|1970-01-01T00:00:00Z
            5000|unix-millis|1970-01-01T00:00:05Z
            """)
    void readsDates(String text, String format, Instant expected) {
        assertThat(Instant.ofEpochSecond(dates(format).read(text))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/02/2027||day or the month first
            01.02.2027 10:00||day or the month first
            31/01/27||not a date
            2027-02-30||not a date
            46418||not a date
            2027||not a date
            2027-01-31 10:00 EST||not a date
            31/01/27|dd/MM/yyyy|format dd/MM/yyyy
            30/02/2027|dd/MM/yyyy|format dd/MM/yyyy
            01/31/2027|dd/MM/yyyy|format dd/MM/yyyy
            """)
    void refusesDatesInDoubt(String text, String format, String cause) {
        assertThatThrownBy(() -> dates(format).read(text))
                .isInstanceOf(Unfit.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date-format: dd/mm/yyyy",
                "date-format: dd/MM/yyyy hh:mm",
                "date-format: iso",
                "number-format: 1.299",
                "number-format: de",
                "time-zone: Paris"
            })
    void refusesFormatsThatWouldMislead(String line) {
        assertThatThrownBy(() -> Shapes.shaper("\n" + line))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining("camelia.yml:2: " + line.substring(0, line.indexOf(':')));
    }
}
