package org.nifidq.sandbox.flow;

import org.nifidq.sandbox.support.Checkout;

/** The class of a processor or controller service, and the NAR that holds it. */
public record Type(String className, String group, String artifact, String version) {
    public static final Type UPDATE_ATTRIBUTE =
            nifi("processors.attributes.UpdateAttribute", "nifi-update-attribute-nar");
    public static final Type CONNECTION_POOL = nifi("dbcp.DBCPConnectionPool", "nifi-dbcp-service-nar");
    public static final Type DATA_QUALITY_SERVICE = ours("services.StandardDataQualityService");

    public static final Type DIMENSION_LOOKUP_SERVICE = ours("services.DimensionLookupService");

    /** One of this project's processors, such as {@code ScreenRecords}. */
    public static Type dq(String processor) {
        return ours("processors." + processor);
    }

    /** One of NiFi's standard processors, such as {@code ConvertRecord}. */
    public static Type standard(String processor) {
        return nifi("processors.standard." + processor, "nifi-standard-nar");
    }

    /** A record reader or writer, such as {@code csv.CSVReader}. */
    public static Type records(String service) {
        return nifi(service, "nifi-record-serialization-services-nar");
    }

    /** A lookup service, such as {@code SimpleKeyValueLookupService}. */
    public static Type lookup(String service) {
        return nifi("lookup." + service, "nifi-lookup-services-nar");
    }

    private static Type nifi(String name, String artifact) {
        return new Type("org.apache.nifi." + name, "org.apache.nifi", artifact, Checkout.NIFI_VERSION);
    }

    private static Type ours(String name) {
        return new Type("org.nifidq." + name, "org.nifidq", "nifi-dq-nar", Checkout.VERSION);
    }
}
