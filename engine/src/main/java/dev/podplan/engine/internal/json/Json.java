package dev.podplan.engine.internal.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Records to JSON and back, the same bytes on every system. Fields are in snake case and constants in kebab case. In
 * reading, an unknown field is passed over, and only an {@code Optional} or a {@code List} may be missing.
 */
public final class Json {
    /** No figure that podplan writes comes near this, and no date is this many seconds from 1970. */
    private static final double LARGEST = 1e15;

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModules(new Jdk8Module(), values())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
            .addMixIn(CostLine.class, FieldName.class)
            .addMixIn(HourLine.class, FieldName.class)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .withConfigOverride(
                    List.class, lists -> lists.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL)))
            .withConfigOverride(Map.class, maps -> maps.setSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL)))
            .defaultPrettyPrinter(indented())
            .build();

    /** For constants that name the fields of an object. */
    @EnumNaming(EnumNamingStrategies.SnakeCaseStrategy.class)
    private interface FieldName {}

    private Json() {}

    public static String write(Object value) {
        try {
            return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("cannot write a " + value.getClass().getSimpleName(), e);
        }
    }

    /** The exception's path leads to the field that is missing or not of its type. */
    public static <T> T read(JsonNode tree, Class<T> type) throws JsonMappingException {
        try {
            return MAPPER.treeToValue(tree, type);
        } catch (JsonProcessingException e) {
            throw e instanceof JsonMappingException mapping ? mapping : JsonMappingException.fromUnexpectedIOE(e);
        }
    }

    /** Null where the text is {@code null}. */
    public static <T> @Nullable T read(String text, Class<T> type) throws JsonProcessingException {
        return MAPPER.readValue(text, type);
    }

    /** An empty object, for documents whose shape another program sets. */
    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static DefaultPrettyPrinter indented() {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        return new DefaultPrettyPrinter(separators).withObjectIndenter(indenter).withArrayIndenter(indenter);
    }

    private static SimpleModule values() {
        return new SimpleModule()
                .addSerializer(Instant.class, ToStringSerializer.instance)
                .addSerializer(LocalDate.class, ToStringSerializer.instance)
                .addSerializer(Double.class, figure(value -> value))
                .addSerializer(double.class, figure(value -> value))
                .addSerializer(Money.class, figure(Money::usd))
                .addDeserializer(Instant.class, parsed(Json::instant))
                .addDeserializer(LocalDate.class, parsed(LocalDate::parse))
                .addDeserializer(Double.class, parsed(Json::number))
                .addDeserializer(double.class, parsed(Json::number))
                .addDeserializer(Money.class, parsed(text -> new Money(number(text))));
    }

    private static <T> JsonSerializer<T> figure(ToDoubleFunction<T> number) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                out.writeRawValue(Format.figure(number.applyAsDouble(value)).orElse("null"));
            }
        };
    }

    private static <T> JsonDeserializer<T> parsed(Function<String, T> parser) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                try {
                    return parser.apply(in.getText());
                } catch (IllegalArgumentException | DateTimeException e) {
                    throw JsonMappingException.from(in, "not a value of its field", e);
                }
            }
        };
    }

    private static double number(String text) {
        double value = Double.parseDouble(text);
        if (Double.isNaN(value) || Math.abs(value) > LARGEST) {
            throw new IllegalArgumentException(text);
        }
        return value;
    }

    private static Instant instant(String text) {
        Instant instant = Instant.parse(text);
        if (Math.abs((double) instant.getEpochSecond()) > LARGEST) {
            throw new IllegalArgumentException(text);
        }
        return instant;
    }
}
