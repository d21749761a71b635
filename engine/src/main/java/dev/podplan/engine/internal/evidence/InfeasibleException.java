package dev.podplan.engine.internal.evidence;

/** A valid scenario that allows no plan at all, such as a model that fits on none of its node counts. */
public final class InfeasibleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String key;

    /** The key is the one to change; the message gives the reason and the fix. */
    public InfeasibleException(String key, String message) {
        super(message);
        this.key = key;
    }

    public String key() {
        return key;
    }
}
