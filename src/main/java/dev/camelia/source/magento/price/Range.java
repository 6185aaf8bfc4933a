package dev.camelia.source.magento.price;

import java.math.BigDecimal;
import java.util.function.UnaryOperator;

/** The lowest and highest of some prices. */
record Range(BigDecimal min, BigDecimal max) {
    static final Range ZERO = of(BigDecimal.ZERO);

    static Range of(BigDecimal price) {
        return new Range(price, price);
    }

    Range map(UnaryOperator<BigDecimal> change) {
        BigDecimal lowest = change.apply(min);
        return new Range(lowest, isSingle() ? lowest : change.apply(max));
    }

    boolean isSingle() {
        return min.compareTo(max) == 0;
    }

    boolean sameAs(Range other) {
        return min.compareTo(other.min) == 0 && max.compareTo(other.max) == 0;
    }
}
