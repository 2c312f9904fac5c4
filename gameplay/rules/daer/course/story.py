"""The game's story and its manners. Every fact is from the account that the last section names."""

from frame.phrases import phrase
from gameplay.rules.course import StorySection

STORY = (
    StorySection(
        phrase("A game from Luzhou"),
        [
            phrase(
                "Da’er 大贰 is a traditional game of China’s south-west. It is at home in "
                "Luzhou, in Sichuan, and is played in Zunyi and Chongqing too. Young and old "
                "sit down to it when they gather for a festival."
            ),
            phrase(
                "The cards are narrower than Western ones, and easy to carry. Each bears one "
                "written number, so they are also called 字牌, “character cards”. Making sets "
                "will remind you of mahjong. Central and western Hunan has a related game, "
                "with other rules and other names."
            ),
            phrase(
                "Two, three or four can play. With four, one sits out each hand and counts "
                "the stock. There are two ways to score: 打棒棒 goes by hu, as in the lessons, "
                "and 打开开 by named patterns, such as 十八信 and 遍地金."
            ),
        ],
    ),
    StorySection(
        phrase("Character comes first"),
        [
            phrase(
                "Players hand down a saying: 入局斗牌，必先练品. Before you join the game, work on "
                "your character."
            ),
            phrase(
                "Keep calm. Don’t crow over a win or grudge a loss, and let neither good "
                "cards nor bad show in your face or your voice. Be generous and courteous to "
                "the others."
            ),
            phrase(
                "Stand by your word. A chi or a peng that you have called is made, and a card "
                "that you have discarded stays discarded."
            ),
            phrase(
                "Keep your cards tidy. Lay each column apart from the next, and put your "
                "discards between you and the next player, so that anybody can check them."
            ),
            phrase(
                "Pay attention. A beginner’s usual slips are to hide a long, miss a peng or a "
                "zhao, forget the bi, split a kan, or chi a passed card. Online, the table "
                "won’t let you. With real cards it is up to you."
            ),
            phrase("And know when to stop: it is a pastime, and not worth a night’s sleep."),
        ],
    ),
    StorySection(
        phrase("Where this comes from"),
        [
            phrase(
                "This page retells, in our own words, parts of one player’s account of the game "
                "in Hejiang: 《浅论泸州大貮游戏——合江规则把玩技巧》. It calls the game old, but "
                "gives no date and no inventor, so neither do we."
            ),
        ],
    ),
)
