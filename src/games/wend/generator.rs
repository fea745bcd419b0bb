//! Fresh Wend boards. A random path through every cell is cut into words and walls, until they have only one tiling.

use std::ops::RangeInclusive;

use super::board::{Board, Path};
use super::solver::{self, words::Words};
use crate::puzzle::{Random, links};

pub const SIZES: RangeInclusive<usize> = 4..=8;
const LENGTHS: RangeInclusive<usize> = 3..=10;
/// The walls take at least two cells, and at most this share of them.
const MOST_WALLS: f32 = 0.27;

/// Everyday words that offend nobody. A seed's board depends on them and on their order, so neither may change.
const WORDS: &str = "\
    AIR ANT ART BAG BEE BOX BUS CAR CUP DAY EGG ELM FAN FIG FOX FUN HAT HEN ICE INK IVY JAM JOY KEY MAP MUG OAK OWL PEN PIE \
    SEA SKY SUN TEA TOY VAN WEB ZOO ARCH BEAN BELL BIKE BIRD BOAT BOOK CAKE CAMP CAVE CLAY COAT COIN CORN DESK DOOR DUCK \
    FARM FERN FISH FLAG FORK FROG GAME GIFT GOLD HARP HILL JAZZ KITE LAKE LAMP LEAF LION MILK MINT MOON NEST PARK PEAR PLUM \
    POEM POND RAIN RICE ROAD ROPE SAND SHIP SNOW SONG SOUP SWAN TENT TREE VASE WAVE WIND WOLF APPLE BEACH BENCH BERRY BREAD \
    BRICK BRUSH CABIN CAMEL CANOE CHAIR CHALK CHESS CLIFF CLOCK CLOUD COMET CORAL DAISY DANCE DREAM EAGLE FIELD FLUTE FROST \
    FRUIT GLOBE GLOVE GRAPE HONEY HORSE HOUSE JUICE LIGHT MAPLE MUSIC OCEAN OLIVE ORBIT OTTER PANDA PAPER PEACH PIANO PLANT \
    QUILT RADIO RIVER ROBIN SCARF SHEEP SMILE SPOON STORM SUGAR TABLE TIGER TRAIN TULIP WHALE WHEAT ZEBRA ANCHOR AUTUMN \
    BAMBOO BASKET BREEZE BRIDGE BUCKET BUTTON CAMERA CANDLE CANYON CARPET CARROT CASTLE CHEESE CIRCLE COFFEE COTTON CRAYON \
    DRAGON FALCON FLOWER FOREST FRIEND GALAXY GARDEN GUITAR HAMMER ISLAND JACKET JUNGLE KETTLE KITTEN LADDER MAGNET MARBLE \
    MEADOW MIRROR MUSEUM ORANGE PARROT PEBBLE PENCIL PICNIC PILLOW PLANET POCKET PUZZLE RABBIT RIBBON ROCKET SILVER SPRING \
    SUMMER TICKET TOMATO TURTLE VALLEY VIOLIN WALNUT WINDOW WINTER APRICOT BALLOON BICYCLE BISCUIT BLANKET BLOSSOM CABBAGE \
    CAPTAIN CHIMNEY COCONUT COMPASS CONCERT COTTAGE CRYSTAL CURTAIN DIAMOND DOLPHIN FEATHER GIRAFFE GLACIER HAMMOCK HARVEST \
    HOLIDAY HORIZON JOURNEY KITCHEN LANTERN LIBRARY MORNING MUSTARD OCTOPUS ORCHARD OSTRICH PELICAN PENGUIN PICTURE PUMPKIN \
    PYRAMID RAINBOW SPARROW STATION THUNDER TRUMPET VANILLA VILLAGE VOLCANO WEATHER WHISTLE ALPHABET AQUARIUM BIRTHDAY \
    BROCCOLI CALENDAR CARNIVAL CHAMPION CINNAMON CLARINET COMPUTER CUCUMBER DAFFODIL DINOSAUR ELEPHANT ENVELOPE FESTIVAL \
    FLAMINGO FOUNTAIN HEDGEHOG KANGAROO LANGUAGE LAVENDER LEMONADE MAGAZINE MOUNTAIN MUSHROOM PAINTING QUESTION SANDWICH \
    SQUIRREL SYMPHONY TORTOISE TREASURE TRIANGLE UMBRELLA UNIVERSE VACATION ADVENTURE ALLIGATOR ASTRONAUT BREAKFAST \
    BUTTERFLY CARPENTER CATHEDRAL CHOCOLATE CONTINENT CROCODILE DANDELION DISCOVERY GEOGRAPHY HARMONICA INVENTION LANDSCAPE \
    MARMALADE ORCHESTRA PARACHUTE PINEAPPLE PORCUPINE RASPBERRY SAXOPHONE SCULPTURE SPAGHETTI SUBMARINE TANGERINE TELESCOPE \
    VEGETABLE WATERFALL XYLOPHONE ATMOSPHERE BASKETBALL CALCULATOR CHIMPANZEE DICTIONARY EXPEDITION EXPERIMENT FRIENDSHIP \
    GREENHOUSE HELICOPTER INSTRUMENT LABORATORY LIGHTHOUSE LOCOMOTIVE MICROSCOPE PEPPERMINT PHOTOGRAPH PLAYGROUND \
    RESTAURANT RHINOCEROS STRAWBERRY TAMBOURINE TRAMPOLINE UNIVERSITY WATERMELON WOODPECKER";

/// A board with exactly one tiling, which is clearly the best without its lengths too. The same seed gives the same board.
pub fn generate(size: usize, seed: u64) -> Option<Board> {
    let (mut random, list) = (Random::new(seed), Words::built_in());
    SIZES.contains(&size).then(|| std::iter::repeat_with(|| attempt(size, &mut random, &list)).flatten().next())?
}

fn attempt(size: usize, random: &mut Random, list: &Words) -> Option<Board> {
    let lengths: Vec<usize> = LENGTHS.filter(|_| random.below(2) == 0).collect();
    let walls = (size * size).checked_sub(lengths.iter().sum())?;
    (lengths.len() > 2 && walls >= 2 && walls as f32 <= MOST_WALLS * (size * size) as f32).then_some(())?;
    // The walls before each word, and after the last.
    let mut gaps = vec![0; lengths.len() + 1];
    (0..walls).for_each(|_| gaps[random.below(lengths.len() + 1)] += 1);
    let (mut rest, mut letters, mut paths) =
        (links::random_path(size, random).into_iter(), vec![None; size * size], Vec::new());
    for (length, gap) in random.shuffled(lengths.iter().copied()).into_iter().zip(gaps) {
        let mut path: Path = rest.by_ref().skip(gap).take(length).collect();
        if random.below(2) == 0 {
            path.reverse();
        }
        let word = random.pick(&WORDS.split(' ').filter(|word| word.len() == length).collect::<Vec<_>>())?;
        path.iter().zip(word.bytes()).for_each(|(cell, letter)| letters[cell.index(size)] = Some(letter));
        paths.push(path);
    }
    paths.sort_by_key(Vec::len);
    let (board, mut count) = (Board::new(letters.clone(), Some(lengths)).ok()?, 0);
    let mut visit = |_: &[&solver::Placement], _, _| {
        count += 1;
        u32::MAX
    };
    solver::search(
        solver::letters(&board),
        &solver::placements(&board, list).ok()?,
        board.lengths.clone(),
        0,
        &mut visit,
    )
    .ok()?;
    let blind = solver::solve_with(&Board::new(letters, None).ok()?, list).ok()?;
    (count == 1 && blind.is_clear && blind.best[0] == paths).then_some(board)
}
