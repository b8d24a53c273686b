"""Teaches apispec what our marshmallow schemas say beyond its own reading of them."""

from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from lamapost_service.api import input_rules
from lamapost_service.api.answers.schemas import AnswerSchema, Choice, Variants
from lamapost_service.inputs.fields import Moment


class _Converter(OpenAPIConverter):
    field_mapping = OpenAPIConverter.field_mapping | {Moment: ("string", "date-time")}

    def schema2jsonschema(self, schema: Schema) -> dict[str, object]:
        described = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if isinstance(schema, AnswerSchema):
            return {
                "type": "object",
                "description": " ".join((schema.__doc__ or "").split()),
                "required": [name for name, field in schema.fields.items() if field.required],
                "properties": described["properties"],
            }
        if variants := input_rules.variants(schema, described["properties"]):
            named = [self._component(name, each) for name, each in variants.items()]
            return {"oneOf": named, **self._discriminator(named)}
        return {**described, **input_rules.ACROSS_FIELDS.get(type(schema), {})}

    def field2property(self, field: fields.Field[Any]) -> dict[str, object]:
        if isinstance(field, Choice | Variants):
            named = self._component(field.title, self._alternatives(field))
            return {"anyOf": [named, {"type": "null"}]} if field.allow_none else named
        if isinstance(field, fields.Constant):
            fixed = field.constant
            # Of a bare `type: "null"`, openapi-generator makes a class that it does not write.
            return {"type": ["string", "null"] if fixed is None else "string", "const": fixed}
        described = super().field2property(field)
        if described.get("enum") == [True]:
            # Of an enumeration of booleans, openapi-generator makes Java that does not compile.
            del described["enum"]
            described["not"] = {"const": False}
        rules = input_rules.of_field(field)
        return described | {key: each for key, each in rules.items() if key not in described}

    def _alternatives(self, field: Choice | Variants) -> dict[str, object]:
        if isinstance(field, Choice):
            return {"type": "string", "enum": list(field.options)}
        known = [self._reference(each) for each in field.schemas]
        if not field.otherwise:
            return {"oneOf": known, **self._discriminator(known)}
        types = [self._type_of(each) for each in known]
        # Not a bare reference, to which generators would give its own name for a `type`.
        unknown = {
            "title": f"Unknown{field.title}",
            "allOf": [self._reference(field.otherwise)],
            "properties": {"type": {"type": "string", "not": {"enum": types}}},
        }
        # Last, because some clients take the first variant that fits.
        return {"oneOf": [*known, unknown], **self._discriminator(known)}

    def _reference(self, schema: type[AnswerSchema]) -> dict[str, object]:
        return dict(self.resolve_nested_schema(schema))  # type: ignore[no-untyped-call]

    def _type_of(self, variant: dict[str, object]) -> object:
        described = self.spec.components.schemas[str(variant["$ref"]).rpartition("/")[2]]
        return described["properties"].get("type", {}).get("const")

    def _discriminator(self, variants: list[dict[str, object]]) -> dict[str, object]:
        """Nothing, unless each variant has a `type` of its own."""
        mapping = {self._type_of(variant): variant["$ref"] for variant in variants}
        if None in mapping:
            return {}
        return {"discriminator": {"propertyName": "type", "mapping": mapping}}

    def _component(self, name: str, described: dict[str, object]) -> dict[str, object]:
        if name not in self.spec.components.schemas:
            self.spec.components.schema(name, described)
        return dict(self.spec.components.get_ref("schema", name))


class Plugin(MarshmallowPlugin):
    Converter = _Converter
