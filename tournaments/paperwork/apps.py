from django.apps import AppConfig

_AWARDED_IN = "SELECT tournament AS subject FROM paperwork_chosenaward WHERE person_id = {row}.id"


class PaperworkConfig(AppConfig):
    name = "tournaments.paperwork"

    def ready(self) -> None:
        from clubs.hooks import register_eraser, register_exporter, register_text_finder
        from clubs.models import Person
        from gameplay.matches.headings import register_place_finder
        from gameplay.topics import TOURNAMENT
        from ledger.feed.topics import CHANGES, watch
        from ledger.projections import register_projector
        from tournaments.entries.terms import register_terms_finder
        from tournaments.paperwork import chosen_awards
        from tournaments.paperwork.categories import keep_categories, store_categories
        from tournaments.paperwork.commands import texts_of_particulars
        from tournaments.paperwork.models import ChosenAward, Particulars
        from tournaments.paperwork.personal_data import export_particulars
        from tournaments.paperwork.projections import project_original_days
        from tournaments.paperwork.queries import place_of, sign_up_terms
        from tournaments.publicity.topics import PUBLICITY
        from tournaments.setup.finishing import before_finish
        from tournaments.topics import FRONT_PAGE, OFFICE

        register_place_finder(place_of)
        register_text_finder(texts_of_particulars)
        register_exporter("particulars", export_particulars)
        register_eraser(keep_categories)
        register_text_finder(chosen_awards.texts_of_awards)
        register_eraser(chosen_awards.erase_awards)
        register_exporter("chosen_awards", chosen_awards.export_awards)
        register_projector("tournament", project_original_days)
        register_terms_finder(sign_up_terms)
        before_finish(store_categories)
        watch(Particulars, OFFICE, "tournament")
        # A record's header names the place.
        watch(Particulars, TOURNAMENT, "tournament", apart_from=("categories",))
        watch(Particulars, PUBLICITY, "tournament")
        watch(Particulars, FRONT_PAGE)
        for kind in (OFFICE, PUBLICITY):
            watch(ChosenAward, kind, "tournament")
            watch(Person, kind, _AWARDED_IN, on=CHANGES, apart_from=("reading",))
