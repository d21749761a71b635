package dev.podplan.engine.internal.hardware;

/** The kind of network between nodes. */
public enum Fabric {
    INFINIBAND,
    ROCE,
    OMNIPATH,
    EFA,
    TCPXO,
    ETHERNET,
    UNKNOWN;

    /** Whether messages take the few microseconds of hardware RDMA, rather than the ten or so of EFA. */
    public boolean hasLowLatency() {
        return this != EFA && this != TCPXO && this != ETHERNET;
    }
}
