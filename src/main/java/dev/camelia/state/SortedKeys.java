package dev.camelia.state;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefComparator;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.OfflineSorter;
import org.jspecify.annotations.Nullable;

/** Any number of short byte strings, kept on disk and handed back in the order in which the state sorts its keys. */
public final class SortedKeys implements Closeable {
    private static final String UNSORTED = "keys";
    private static final int FILES_A_MERGE = 100;
    private static final int SORT_MEGABYTES = 8;
    private static final int SORTING_THREADS = 2;

    private final FSDirectory directory;
    private final IndexOutput output;
    private final OfflineSorter.ByteSequencesWriter writer;
    private OfflineSorter.@Nullable ByteSequencesReader reader;
    private byte[] last = {};
    private boolean ascending = true;

    /** @param folder an empty one, which the caller removes */
    public SortedKeys(Path folder) throws IOException {
        directory = FSDirectory.open(folder);
        output = directory.createOutput(UNSORTED, IOContext.DEFAULT);
        writer = new OfflineSorter.ByteSequencesWriter(output);
    }

    public void add(byte[] key) throws IOException {
        ascending = ascending && Arrays.compareUnsigned(last, key) <= 0;
        last = key;
        writer.write(key);
    }

    /** Ends the adding. */
    public void sort() throws IOException {
        CodecUtil.writeFooter(output);
        output.close();
        String sorted = ascending ? UNSORTED : sorted();
        reader = new OfflineSorter.ByteSequencesReader(directory.openChecksumInput(sorted, IOContext.READONCE), sorted);
    }

    private String sorted() throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(SORTING_THREADS);
        try {
            return new OfflineSorter(
                            directory,
                            "sorting",
                            BytesRefComparator.NATURAL,
                            OfflineSorter.BufferSize.megabytes(SORT_MEGABYTES),
                            FILES_A_MERGE,
                            -1,
                            threads,
                            SORTING_THREADS + 1)
                    .sort(UNSORTED);
        } finally {
            threads.shutdownNow();
        }
    }

    /** Null after the last. Its bytes are overwritten by the next call. */
    public @Nullable BytesRef next() throws IOException {
        return requireNonNull(reader).next();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(reader, output, directory);
    }
}
