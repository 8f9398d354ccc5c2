package org.nifidq.core.value;

import java.util.Arrays;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Fingerprints that name a version of something by its content. */
public final class Digests {
    private Digests() {}

    /** SHA-256, as 64 hexadecimal digits. */
    public static String of(String text) {
        return DigestUtils.sha256Hex(text);
    }

    public static String ofParts(@Nullable String... parts) {
        return of(Keys.join(Arrays.asList(parts)));
    }
}
