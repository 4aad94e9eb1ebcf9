"""A mypy plugin that checks each change of a struct against the struct's own fields.

mypy does that for `dataclasses.replace`, from a signature that it keeps for each dataclass and each
msgspec struct. This lends the signature to msgspec's `replace`, and to any function of ours that
takes `**changes: FieldOf[Something]`.
"""

from mypy.nodes import ARG_STAR2, CallExpr
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.plugins.dataclasses import replace_function_sig_callback
from mypy.types import AnyType, CallableType, Instance, TypeOfAny, get_proper_type

FIELD_OF = "necrodesk.model.base.FieldOf"
Context = FunctionSigContext | MethodSigContext


def _parameters(signature: CallableType) -> list:
    return list(zip(signature.arg_names, signature.arg_kinds, signature.arg_types, strict=True))


def _taking(ctx: Context, signature: CallableType, own: list, fields: list) -> CallableType:
    """`signature`, with its `own` parameters and then one for each field."""
    call = ctx.context
    if isinstance(call, CallExpr) and ARG_STAR2 in call.arg_kinds:
        # The names in `**changes` are not known here. Those that are written out are checked.
        fields = [each for each in fields if each[0] in call.arg_names]
        known = {name for name, _, _ in (*own, *fields)}
        if known.issuperset(name for name in call.arg_names if name):
            fields.append(("changes", ARG_STAR2, AnyType(TypeOfAny.special_form)))
    taken = {name for name, _, _ in own}
    parameters = own + [each for each in fields if each[0] not in taken]
    names, kinds, types = map(list, zip(*parameters, strict=True))
    return signature.copy_modified(arg_names=names, arg_kinds=kinds, arg_types=types)


def check_changes(ctx: Context) -> CallableType:
    signature = ctx.default_signature
    changes = signature.kw_arg()
    field_of = get_proper_type(changes.typ) if changes else None
    if not isinstance(field_of, Instance) or field_of.type.fullname != FIELD_OF:
        return signature
    struct = get_proper_type(field_of.args[0])
    if not isinstance(struct, Instance):
        return signature
    fields = _parameters(struct.type.get_method("__mypy-replace").type)
    return _taking(ctx, signature, _parameters(signature)[:-1], fields)


def check_replace(ctx: FunctionSigContext) -> CallableType:
    signature = replace_function_sig_callback(ctx)
    if signature is ctx.default_signature:
        return signature  # It is not known which struct this is.
    struct, *fields = _parameters(signature)
    return _taking(ctx, signature, [struct], fields)


class FieldsPlugin(Plugin):
    def get_function_signature_hook(self, fullname):
        if fullname == "msgspec.structs.replace":
            return check_replace
        return self.get_method_signature_hook(fullname)

    def get_method_signature_hook(self, fullname):
        return check_changes if fullname.startswith("necrodesk.") else None


def plugin(version: str) -> type[Plugin]:
    return FieldsPlugin
