from django.apps import AppConfig


class HandCollectionsConfig(AppConfig):
    name = "gameplay.hand_collections"

    def ready(self) -> None:
        from clubs.hooks import register_exporter, register_text_finder
        from gameplay.hand_collections import personal_data
        from gameplay.hand_collections.models import CollectedHand, Collection
        from gameplay.hand_collections.revocations import PUBLISHED_COLLECTIONS
        from gameplay.hand_collections.scopes import COLLECTION
        from ledger.feed.topics import watch
        from ledger.revocations import register_revocable

        register_text_finder(personal_data.texts_of_collections)
        register_exporter("collections", personal_data.export_collections)
        register_revocable("collections", PUBLISHED_COLLECTIONS)
        watch(Collection, COLLECTION, "id")
        watch(CollectedHand, COLLECTION, "collection_id")
