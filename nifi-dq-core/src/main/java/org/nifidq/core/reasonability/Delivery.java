package org.nifidq.core.reasonability;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.nifidq.core.rule.Batch;
import org.nifidq.core.value.Digests;

/**
 * How one FlowFile arrived. Its names are digests, so they fit the store whatever the attributes held.
 *
 * @param run names this pass over the FlowFile; a repeat has the same name
 * @param file names its batch and file; a resend has the same name
 * @param origin is shared by the FlowFiles that together are one load
 * @param fragment tells those FlowFiles apart
 * @param fragments how many of them there are
 * @param windowEnd when its {@code Batch Window} closes, if it has one
 * @param began when its lineage began, which gives the hour of an hourly period
 */
public record Delivery(
        String run,
        String file,
        String origin,
        String fragment,
        int fragments,
        Optional<Instant> windowEnd,
        Instant began) {
    /** Reads {@code uuid}, {@code filename}, {@code dq.part} and {@code fragment.*}. */
    public static Delivery of(Batch batch, Map<String, String> attributes, Optional<Instant> windowEnd, Instant began) {
        String file = Digests.ofParts(
                batch.businessDate().toString(), batch.id(), attributes.get("filename"), attributes.get("dq.part"));
        String split = attributes.get("fragment.identifier");
        String count = attributes.getOrDefault("fragment.count", "");
        return new Delivery(
                Digests.ofParts(attributes.get("uuid")),
                file,
                split == null ? file : Digests.of(split),
                Digests.ofParts(attributes.get("fragment.index")),
                count.matches("\\d{1,9}") ? Integer.parseInt(count) : 1,
                windowEnd,
                began);
    }
}
