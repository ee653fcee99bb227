/* Records, and the descriptors that are their attributes.
 *
 * A record's values come from the library's JSON. Writing and parsing that costs several times what
 * reflecting does, so a reflection's lists, and their items' plain values, are read straight through the same
 * field tables. The JSON is made only when something else is asked for. */
#include "native.h"

#include "model/fields.h"

#include <structmember.h>

PyTypeObject *record_type;

typedef struct record_object {
    PyObject base;
    PyObject *data;   /* The parsed JSON; NULL until it is needed. */
    PyObject *values; /* A dict of the attributes that were costly to make; NULL until there is one. */
    PyObject *origin; /* For the Python code: the call that gave it. */
    /* For a view of a reflection, or of the item at `index` in its list `key`. */
    PyObject *owner, *key;
    Py_ssize_t index;
    const field *table;
    const void *record;
} record_object;

typedef struct field_object {
    PyObject base;
    PyObject *key, *key_bytes, *decoder, *item_class;
    const field *table, *row; /* The last table that it met, and its plain row there or NULL. */
} field_object;

static void free_record(PyObject *object) {
    record_object *self = (record_object *)object;
    Py_XDECREF(self->data);
    Py_XDECREF(self->values);
    Py_XDECREF(self->origin);
    Py_XDECREF(self->owner);
    Py_XDECREF(self->key);
    free_object(object);
}

static PyObject *create_view(PyObject *type, PyObject *owner, const field *table, const void *record) {
    record_object *made = (record_object *)allocate_object((PyTypeObject *)type);
    if (!made)
        return NULL;
    Py_INCREF(owner);
    made->owner = owner;
    made->table = table;
    made->record = record;
    return &made->base;
}

PyObject *view_reflection(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *type, *owner;
    if (!PyArg_ParseTuple(arguments, "OO!", &type, handle_type, &owner) || !is_subclass(type, record_type))
        return NULL;
    const bridge_handle *handle = ((handle_object *)owner)->handle;
    if (!handle || !bridge_reflection(handle))
        return PyErr_Format(PyExc_TypeError, "%R is not a reflection", owner);
    return create_view(type, owner, ushi_reflection_fields, bridge_reflection(handle));
}

static PyMemberDef record_members[] = {
    {"_data", T_OBJECT, offsetof(record_object, data), 0, NULL},
    {"_origin", T_OBJECT, offsetof(record_object, origin), 0, NULL},
    {"_owner", T_OBJECT, offsetof(record_object, owner), READONLY, NULL},
    {"_key", T_OBJECT, offsetof(record_object, key), READONLY, NULL},
    {"_index", T_PYSSIZET, offsetof(record_object, index), READONLY, NULL},
    {NULL, 0, 0, 0, NULL},
};

static PyType_Slot record_slots[] = {
    {Py_tp_dealloc, (void *)free_record}, {Py_tp_members, record_members}, {0, NULL}};

PyType_Spec record_spec = {"unshade._native.Record", sizeof(record_object), 0,
                           Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, record_slots};

/* ---- Reading through a table ---- */

/* Rows with no key bring in other tables' rows. */
static int count_rows(const field *table, const char *key) {
    int count = 0;
    for (const field *row = table; row->kind; row++)
        count += row->key ? strcmp(row->key, key) == 0 : row->fields ? count_rows(row->fields, key) : 0;
    return count;
}

/* NULL unless one row alone gives the key, from nothing but the record's own member. */
static const field *find_plain_row(const field *table, const char *key) {
    const field *row = table;
    while (row->kind && !(row->key && strcmp(row->key, key) == 0))
        row++;
    bool is_plain = row->kind == ROW_NUMBER || row->kind == ROW_STRING || row->kind == ROW_ENUM ||
                    row->kind == ROW_LETTER || (row->kind == ROW_RECORDS && table == ushi_reflection_fields);
    return is_plain && !row->applies && count_rows(table, key) == 1 ? row : NULL;
}

typedef struct row_reader {
    visitor base;
    bool has_value;
    scalar value;
} row_reader;

static void keep_scalar(visitor *visit, const field *row, const scalar *value) {
    (void)row;
    *(row_reader *)visit = (row_reader){*visit, true, *value};
}

static void keep_list(visitor *visit, const field *row, const void *owner) {
    (void)row, (void)owner;
    ((row_reader *)visit)->has_value = true;
}

static PyObject *view_items(const field_object *self, const record_object *parent, const field *row) {
    uint32_t count = list_length(row, parent->record);
    PyObject *items = PyTuple_New((Py_ssize_t)count);
    for (uint32_t i = 0; items && i < count; i++) {
        const void *record = FIELD_VALUE(const void *const *, row, parent->record)[i];
        PyObject *item = create_view(self->item_class, parent->owner, row->fields, record);
        if (!item) {
            Py_DECREF(items);
            return NULL;
        }
        Py_INCREF(self->key);
        ((record_object *)item)->key = self->key;
        ((record_object *)item)->index = (Py_ssize_t)i;
        PyTuple_SetItem(items, (Py_ssize_t)i, item);
    }
    return items;
}

/* The visitor decides what is left out. NULL with no exception leaves the value to the JSON. */
static PyObject *read_row(const field_object *self, const record_object *record, const field *row) {
    static job idle_job; /* Plain rows only read its status. */
    row_reader reader = {.base = {.scalar = keep_scalar, .list = keep_list, .job = &idle_job}};
    ushi_visit_fields(&reader.base, (const field[]){*row, {0}}, record->record);
    if (!reader.has_value)
        Py_RETURN_NONE;
    if (row->kind == ROW_RECORDS)
        return self->item_class ? view_items(self, record, row) : NULL;
    if (reader.value.kind == SCALAR_NUMBER)
        return PyLong_FromUnsignedLongLong(reader.value.number.unsigned_integer);
    PyObject *string =
        PyUnicode_FromStringAndSize(reader.value.bytes, (Py_ssize_t)reader.value.number.unsigned_integer);
    /* The JSON has its own way to replace what is not UTF-8. */
    if (!string && PyErr_ExceptionMatches(PyExc_UnicodeDecodeError))
        PyErr_Clear();
    return string;
}

/* ---- Attributes ---- */

/* Takes the reference to `value`. */
static PyObject *remember(record_object *record, PyObject *key, PyObject *value) {
    if (!value || !PyTuple_CheckExact(value))
        return value;
    if (!record->values) {
        /* Allocating can run the collector, and so another thread. */
        PyObject *values = PyDict_New();
        if (record->values)
            Py_XDECREF(values);
        else
            record->values = values;
    }
    if (!record->values || PyDict_SetItem(record->values, key, value))
        Py_CLEAR(value);
    return value;
}

static PyObject *get_field(PyObject *object, PyObject *instance, PyObject *type) {
    (void)type;
    field_object *self = (field_object *)object;
    if (!instance || !PyObject_TypeCheck(instance, record_type)) {
        Py_INCREF(object);
        return object;
    }
    record_object *record = (record_object *)instance;
    PyObject *value = record->values ? PyDict_GetItem(record->values, self->key) : NULL;
    if (value) {
        Py_INCREF(value);
        return value;
    }
    if (record->table && record->table != self->table) {
        self->table = record->table;
        self->row = find_plain_row(record->table, PyBytes_AsString(self->key_bytes));
    }
    value = record->table && self->row ? read_row(self, record, self->row) : NULL;
    if (!value && !PyErr_Occurred())
        value = PyObject_CallMethod(instance, "_read", "OO", self->key, self->decoder);
    return remember(record, self->key, value);
}

static int set_field(PyObject *object, PyObject *instance, PyObject *value) {
    (void)instance, (void)value;
    PyErr_Format(PyExc_AttributeError, "%R is read-only", ((field_object *)object)->key);
    return -1;
}

static PyObject *create_field(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *key, *decoder, *item_class;
    if (!PyArg_ParseTuple(arguments, "UOO", &key, &decoder, &item_class) ||
        (item_class != Py_None && !is_subclass(item_class, record_type)))
        return NULL;
    PyObject *key_bytes = PyUnicode_AsUTF8String(key);
    field_object *self = key_bytes ? (field_object *)allocate_object(type) : NULL;
    if (!self) {
        Py_XDECREF(key_bytes);
        return NULL;
    }
    self->key_bytes = key_bytes;
    self->key = key;
    self->decoder = decoder;
    self->item_class = item_class == Py_None ? NULL : item_class;
    Py_INCREF(key);
    Py_INCREF(decoder);
    Py_XINCREF(self->item_class);
    return &self->base;
}

static void free_field(PyObject *object) {
    field_object *self = (field_object *)object;
    Py_XDECREF(self->key);
    Py_XDECREF(self->key_bytes);
    Py_XDECREF(self->decoder);
    Py_XDECREF(self->item_class);
    free_object(object);
}

static PyType_Slot field_slots[] = {{Py_tp_new, (void *)create_field},
                                    {Py_tp_dealloc, (void *)free_field},
                                    {Py_tp_descr_get, (void *)get_field},
                                    {Py_tp_descr_set, (void *)set_field},
                                    {0, NULL}};

PyType_Spec field_spec = {"unshade._native.Field", sizeof(field_object), 0, Py_TPFLAGS_DEFAULT, field_slots};
