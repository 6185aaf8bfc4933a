package dev.camelia.source.magento.price;

import dev.camelia.source.magento.shop.StoreView;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Amounts in one currency, as one store view writes them. For one thread. */
final class Money {
    private static final int DECIMALS = 2;

    private final String code;
    private final BigDecimal rate;
    private final DecimalFormat format;
    private final Map<Range, String> texts = new HashMap<>();

    Money(StoreView store, String code, BigDecimal rate) {
        this.code = code;
        this.rate = rate;
        format = (DecimalFormat) NumberFormat.getCurrencyInstance(store.locale());
        DecimalFormatSymbols symbols = format.getDecimalFormatSymbols();
        symbols.setCurrencySymbol(store.pricing().symbols().getOrDefault(code, symbol(code, store.locale())));
        format.setDecimalFormatSymbols(symbols);
        format.setMinimumFractionDigits(DECIMALS);
        format.setMaximumFractionDigits(DECIMALS);
    }

    private static String symbol(String code, Locale locale) {
        try {
            return Currency.getInstance(code).getSymbol(locale);
        } catch (IllegalArgumentException notInIso4217) {
            return code;
        }
    }

    String code() {
        return code;
    }

    BigDecimal convert(BigDecimal base) {
        return base.multiply(rate).setScale(DECIMALS, RoundingMode.HALF_UP);
    }

    String text(Range range) {
        return texts.computeIfAbsent(range, this::formatted);
    }

    private String formatted(Range range) {
        return range.isSingle()
                ? format.format(range.min())
                : format.format(range.min()) + " - " + format.format(range.max());
    }
}
