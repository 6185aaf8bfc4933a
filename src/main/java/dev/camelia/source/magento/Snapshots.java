package dev.camelia.source.magento;

import dev.camelia.config.SourceContext;
import dev.camelia.jdbc.ReadFailure;
import dev.camelia.jdbc.ReadPool;
import dev.camelia.model.Failure;
import dev.camelia.source.magento.change.Watched;
import dev.camelia.source.magento.product.ImageSettings;
import dev.camelia.source.magento.product.Products;
import dev.camelia.source.magento.product.Sales;
import dev.camelia.source.magento.shop.Choices;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Tables;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shop's settings and sales as last read. Only a watch renews them, so builds never use what no watch has seen. */
final class Snapshots implements Watched, AutoCloseable {
    private final ReadPool pool;
    private final Optional<ReadPool> salesPool;
    private final Choices choices;
    private final ImageSettings images;
    private final Clock clock;
    private final AtomicReference<@Nullable Shop> shop = new AtomicReference<>();
    private final AtomicReference<@Nullable Sales> sales = new AtomicReference<>();

    Snapshots(MagentoSettings settings, SourceContext context) {
        pool = settings.pool(settings.url());
        salesPool = settings.salesUrl().map(settings::pool);
        choices = settings.choices(context.indexPrefix());
        images = settings.images();
        clock = context.clock();
    }

    @Override
    public Shop shop() {
        return kept(shop, this::renewShop);
    }

    @Override
    public Shop renewShop() {
        synchronized (shop) {
            Shop read = pool.snapshot(db -> Shop.read(db, choices, clock)).on(pool);
            Products.checkSettings(read, images);
            shop.set(read);
            return read;
        }
    }

    Sales sales() {
        return Sales.areListed(shop()) ? kept(sales, this::renewSales) : Sales.NONE;
    }

    @Override
    public Sales renewSales() {
        Tables tables = salesPool.map(shop().tables()::on).orElse(shop().tables());
        synchronized (sales) {
            try {
                Sales read = Sales.read(tables);
                sales.set(read);
                return read;
            } catch (ReadFailure e) {
                if (e.kind() != ReadFailure.Kind.NO_TABLE) {
                    throw e;
                }
                throw new Failure(e.problem().cause(), "If the orders lie in another database, set sales-url to it.");
            }
        }
    }

    private static <T> T kept(AtomicReference<@Nullable T> last, Supplier<T> first) {
        T value = last.get();
        if (value != null) {
            return value;
        }
        synchronized (last) {
            return Objects.requireNonNullElseGet(last.get(), first);
        }
    }

    /** Runs queries that all see one moment of the shop. Nothing here may be asked for inside. */
    void inOneMoment(Consumer<Shop> work) {
        Shop current = shop();
        pool.snapshot(db -> {
            work.accept(current.on(db));
            return true;
        });
    }

    long statements() {
        return pool.statements();
    }

    @Override
    public void close() {
        pool.close();
        salesPool.ifPresent(ReadPool::close);
    }
}
