use fastrand::Rng;
use gridwright::puyo::{Color, Field, Nuisance, Pair, Placement, Rotation, simulate_many};

use crate::{all_cells, plain};

fn field(rows: &str) -> Field {
    let codes: Vec<_> =
        rows.chars().filter_map(|letter| ".RGBYPO".find(letter)).map(|code| code as u8).collect();
    Field::from_bytes(&codes).unwrap()
}

fn check(grids: &[[u8; 78]]) {
    let fields: Vec<_> = grids.iter().map(|cells| Field::from_bytes(cells).unwrap()).collect();
    let mut batch = fields.clone();
    let chains = simulate_many(&mut batch);
    for (i, (&start, mut cells)) in fields.iter().zip(grids.iter().copied()).enumerate() {
        assert_eq!(start.to_bytes(), cells);
        let expected = plain::puyo::simulate(&mut cells);
        let steps = start.steps().into_iter().map(|step| (step.groups, step.colors, step.score));
        assert_eq!(steps.collect::<Vec<_>>(), expected, "{start:?}");

        let (mut scored, mut unscored) = (start, start);
        let chain = scored.simulate();
        let (len, score) = (expected.len() as u32, expected.iter().map(|step| step.2).sum());
        assert_eq!(
            (chain.chains, chain.score, scored.to_bytes()),
            (len, score, cells),
            "{start:?}"
        );
        assert_eq!(chain.all_clear, len > 0 && cells == [0; 78], "{start:?}");
        assert_eq!((unscored.simulate_unscored(), unscored), (len, scored), "{start:?}");
        assert_eq!((chains[i], batch[i]), (chain, scored), "{start:?}");

        let mut settled = start;
        settled.settle();
        let mut baseline = plain::puyo::Search::new(&settled.to_bytes());
        assert_eq!((baseline.simulate(), baseline.cells()), ((len, score), cells), "{start:?}");
    }
}

#[test]
fn random_fields() {
    let mut rng = Rng::with_seed(1);
    for len in (0..70).chain([20_000]) {
        let grids = (0..len).map(|_| {
            let (colours, first) = (rng.u8(1..=5), rng.u8(..5));
            let [empty, garbage] = [(); 2].map(|()| rng.choice([0.0, 0.0, 0.1, 0.5]).unwrap());
            [(); 78].map(|()| match rng.f64() {
                chance if chance < empty => 0,
                chance if chance > 1.0 - garbage => 6,
                _ => (first + rng.u8(..colours)) % 5 + 1,
            })
        });
        check(&grids.collect::<Vec<_>>());
    }
}

/// Every 3 × 3 patch of two colours and garbage, across the hidden row and the middle columns.
#[test]
fn every_small_patch() {
    let grids = all_cells(9, 3).map(|patch| {
        let mut cells = [6; 78];
        (0..9).for_each(|i| cells[i / 3 * 6 + 3 + i % 3] = [1, 5, 6][usize::from(patch[i])]);
        cells
    });
    check(&grids.collect::<Vec<_>>());
}

#[test]
fn placements_stop_at_a_tall_column() {
    let (mixed, red) = (
        Pair { axis: Color::Red, child: Color::Blue },
        Pair { axis: Color::Red, child: Color::Red },
    );
    let counts = |row: &str, height| {
        [mixed, red].map(|pair| field(&row.repeat(height)).placements(pair).count())
    };
    assert_eq!(counts("......", 1), [22, 11]);
    assert_eq!(counts("O.....", 12), [18, 9]);
    assert_eq!(counts("...O..", 12), [10, 5]);
    assert_eq!(counts("...O..", 13), [10, 5]);
    assert_eq!(counts(".O.O..", 12), [20, 11]);
    assert_eq!(counts("....O.", 13), [14, 7]);
    assert_eq!(counts(".O.O..", 13), [2, 1]);
    assert_eq!(counts("..O...", 12), [0, 0]);
}

#[test]
fn pairs_land_as_they_are_turned() {
    let pair = Pair { axis: Color::Red, child: Color::Blue };
    let after = Rotation::ALL.map(|rotation| {
        let mut field = field(".O....");
        assert!(field.drop_pair(pair, Placement::new(1, rotation).unwrap()));
        field
    });
    assert_eq!(
        after,
        [".B..../.R..../.O....", ".R..../.OB...", ".R..../.B..../.O....", ".R..../BO...."]
            .map(field)
    );
    let mut tall = field(&"O.....".repeat(12));
    assert!(!tall.drop_pair(pair, Placement::new(0, Rotation::Up).unwrap()));
    assert_eq!(
        (tall.get(0, 12), tall.count(), tall.get(9, 99)),
        (Some(Color::Red.into()), 13, None)
    );
    assert!(Placement::new(0, Rotation::Left).is_err() && Placement::new(6, Rotation::Up).is_err());
}

#[test]
fn garbage_falls_in_rows_first() {
    let mut field = Field::default();
    assert!(field.drop_garbage(14, 5));
    let mut heights = [0, 1, 2, 3, 4, 5].map(|x| field.height(x));
    heights.sort_unstable();
    assert_eq!(heights, [2, 2, 2, 2, 3, 3]);
    assert!(!field.drop_garbage(usize::MAX, 0) && field.is_dead() && field.count() == 78);
}

#[test]
fn triggers_use_the_fewest_puyos() {
    let found = field("BB..../RRR...").triggers();
    let found: Vec<_> =
        found.iter().map(|it| (it.column, it.color, it.count, it.chain.score)).collect();
    let (red, blue) = (Color::Red, Color::Blue);
    assert_eq!(
        found,
        [(0, blue, 2, 40), (1, blue, 2, 40), (2, red, 1, 40), (2, blue, 2, 40), (3, red, 1, 40)]
    );
}

#[test]
fn nuisance_carries_over() {
    let mut nuisance = Nuisance::default();
    let sent = ["RRRR.O", "......", "RRRR..", "......", "RRRR.O"]
        .map(|rows| nuisance.send(field(rows).simulate()));
    assert_eq!(sent, [0, 0, 1, 0, 30]);
}

#[test]
fn bad_cells_are_refused() {
    assert!([&[0; 5][..], &[0; 84], &[7; 6]].iter().all(|cells| Field::from_bytes(cells).is_err()));
}
