package dev.podplan.cli.internal;

import com.fasterxml.classmate.ResolvedType;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.generator.TypeScope;
import dev.podplan.engine.internal.Shared;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.result.Reasons;
import dev.podplan.engine.internal.result.SizeReason;
import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.reports.internal.document.Version;
import dev.podplan.scenarios.internal.input.TextFiles;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Generates the schema of a result from its records, with their Javadoc for descriptions. */
final class ResultSchemas {
    private static final Set<Class<?>> WRITTEN_AS_TEXT =
            Set.of(Reasons.class, SizeReason.class, SweepResult.SweptKey.class);

    private ResultSchemas() {}

    static String of(Class<?> document, String title, String... commands) {
        SchemaGeneratorConfigBuilder config = new SchemaGeneratorConfigBuilder(
                        SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
                .with(
                        Option.DEFINITIONS_FOR_ALL_OBJECTS,
                        Option.PLAIN_DEFINITION_KEYS,
                        Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES);
        config.forFields()
                .withIgnoreCheck(field -> has(field, JsonIgnore.class) || has(field, JsonUnwrapped.class))
                .withPropertyNameOverrideResolver(field -> name(field.getRawMember()))
                .withRequiredCheck(field -> !omittedWhenEmpty(field))
                .withNullableCheck(field -> !field.isFakeContainerItemScope()
                        && isOptional(field.getRawMember())
                        && !omittedWhenEmpty(field))
                .withDescriptionResolver(field -> field.isFakeContainerItemScope()
                        ? null
                        : javadoc(field.getRawMember().getDeclaringClass(), "@param " + field.getDeclaredName() + " "));
        config.forTypesInGeneral()
                .withPropertySorter((unusedFirst, unusedSecond) -> 0)
                .withCustomDefinitionProvider(ResultSchemas::plainValue)
                .withSubtypeResolver((type, context) ->
                        type.isInterface() && type.getErasedType().isSealed() && !isPlain(type.getErasedType())
                                ? Stream.of(type.getErasedType().getPermittedSubclasses())
                                        .map(context.getTypeContext()::resolve)
                                        .toList()
                                : null)
                .withDescriptionResolver(
                        scope -> scope.getType().getErasedType().isRecord()
                                        && !isPlain(scope.getType().getErasedType())
                                ? javadoc(scope.getType().getErasedType(), "")
                                : null)
                .withTypeAttributeOverride(ResultSchemas::unwrapped);
        ObjectNode schema = Json.object().put("$schema", "").put("title", title + ", version " + Version.FORMAT);
        schema.setAll(new SchemaGenerator(config.build()).generateSchema(document));
        schema.withObject("/$defs/Header/properties/version").put("const", Version.FORMAT);
        Stream.of(commands).forEach(schema.withArray("/$defs/Header/properties/command/enum")::add);
        schema.set("$defs", schema.remove("$defs"));
        return folded(Json.write(schema));
    }

    /** What the mapper writes as one number or word. */
    private static CustomDefinition plainValue(ResolvedType type, SchemaGenerationContext context) {
        Class<?> raw = type.getErasedType();
        ObjectNode node = Json.object().put("type", raw == Money.class ? "number" : "string");
        if (raw.isEnum()) {
            Stream.of(raw.getEnumConstants())
                    .map(constant -> Json.write(constant).strip().replace("\"", ""))
                    .forEach(node.putArray("enum")::add);
        }
        return isPlain(raw) ? new CustomDefinition(node, true) : null;
    }

    private static boolean isPlain(Class<?> type) {
        return type.isEnum() || type == Money.class || WRITTEN_AS_TEXT.contains(type);
    }

    /** An object has the fields of each record that is unwrapped in it, and of an optional one either all or none. */
    private static void unwrapped(ObjectNode node, TypeScope scope, SchemaGenerationContext context) {
        ResolvedType type = scope.getType();
        if (type.isInstanceOf(Map.class)
                && type.getTypeParameters().get(0).getErasedType().isEnum()) {
            // Only examples, since a later release may add a line.
            node.putObject("propertyNames")
                    .set(
                            "examples",
                            plainValue(type.getTypeParameters().get(0), context)
                                    .getValue()
                                    .get("enum"));
        }
        for (Field field : type.getErasedType().getDeclaredFields()) {
            if (field.isAnnotationPresent(JsonUnwrapped.class)) {
                ResolvedType declared = context.getTypeContext().resolve(field.getGenericType());
                ResolvedType inner =
                        isOptional(field) ? declared.getTypeParameters().get(0) : declared;
                ObjectNode fields = context.createDefinitionReference(inner);
                if (isOptional(field)) {
                    ArrayNode either = node.withArray("allOf")
                            .addObject()
                            .putArray("anyOf")
                            .add(fields);
                    either.addObject()
                            .putObject("not")
                            .putArray("required")
                            .add(name(inner.getErasedType().getDeclaredFields()[0]));
                } else {
                    node.withArray("allOf").add(fields);
                }
            }
        }
    }

    private static String name(Field field) {
        JsonProperty named = field.getAnnotation(JsonProperty.class);
        return named == null
                ? new PropertyNamingStrategies.SnakeCaseStrategy().translate(field.getName())
                : named.value();
    }

    private static boolean omittedWhenEmpty(FieldScope field) {
        return isOptional(field.getRawMember())
                && (has(field, JsonInclude.class)
                        || field.getRawMember().getDeclaringClass().isAnnotationPresent(JsonInclude.class));
    }

    private static boolean isOptional(Field field) {
        return field.getType() == Optional.class;
    }

    private static boolean has(FieldScope field, Class<? extends Annotation> annotation) {
        return field.getRawMember().isAnnotationPresent(annotation);
    }

    /** The text after a tag of a record's Javadoc, as a sentence; the empty tag gives the opening text. */
    private static String javadoc(Class<?> type, String tag) {
        String outer = type.getNestHost().getName();
        Path file = Shared.root()
                .resolve(outer.split("\\.", -1)[2] + "/src/main/java/" + outer.replace('.', '/') + ".java");
        Matcher comment = Pattern.compile("/\\*\\*((?:[^*]|\\*(?!/))*+)\\*/\\s*(?:@\\S+\\s*)*(?:public )?record "
                        + type.getSimpleName() + "\\b")
                .matcher(TextFiles.read(file));
        String all = comment.find()
                ? comment.group(1).replaceAll("(\n *\\*? *)+", " ").strip()
                : "";
        if (all.isEmpty() || !all.contains(tag)) {
            return null;
        }
        String text = all.substring(all.indexOf(tag) + tag.length()).replaceFirst(" ?@param .*", "");
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1) + (text.endsWith(".") ? "" : ".");
    }

    /** Each field's schema and each list of words takes one line. */
    private static String folded(String json) {
        return json.replaceAll("\n {9,}|\n {8}(?=[}\\]])", " ")
                .replaceAll("\n +(\"\\w+\",?)(?=\n)", " $1")
                .replaceAll("(?<=\")\n +]", " ]");
    }
}
