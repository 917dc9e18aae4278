"""Each version of the operator's documents, and who accepted which."""

import peewee


class DocumentRow(peewee.Model):
    name = peewee.TextField()
    version = peewee.TextField()
    html = peewee.TextField()

    class Meta:
        table_name = "members_documents"
        primary_key = peewee.CompositeKey("name", "version")


class AgreementRow(peewee.Model):
    user_id = peewee.TextField()
    name = peewee.TextField()
    version = peewee.TextField()
    accepted_at = peewee.BigIntegerField()

    class Meta:
        table_name = "members_agreements"
        primary_key = peewee.CompositeKey("user_id", "name", "version")
