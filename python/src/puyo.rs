use gridwright::puyo::{self, Chain, Color, Nuisance, Pair, Placement, Replay, Rotation, Site};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::{OrRaise, detached};

/// Chains, score, nuisance and all clear.
type Totals = (u32, u32, u32, bool);

/// A move's number, its totals, and the fields before and after its chain.
type Turn = (usize, Totals, Field, Field);

fn totals(chain: Chain) -> Totals {
    (chain.chains, chain.score, Nuisance::default().send(chain), chain.all_clear)
}

/// Colours and rotations come as indices, which the caller has checked.
fn pair(axis: usize, child: usize) -> Pair {
    Pair { axis: Color::ALL[axis], child: Color::ALL[child] }
}

#[pyclass(module = "gridwright._native", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Field(puyo::Field);

#[pymethods]
impl Field {
    #[new]
    fn new(cells: &[u8]) -> PyResult<Self> {
        puyo::Field::from_bytes(cells).map(Self).or_raise()
    }

    /// The starting field, each result, and the notes.
    #[staticmethod]
    fn replay(text: &str) -> PyResult<(Self, Vec<Turn>, Vec<String>)> {
        let replay: Replay = text.parse().or_raise()?;
        let turns = replay.play().map(|turn| {
            let Chain { chains, score, all_clear, .. } = turn.chain;
            (
                turn.move_number,
                (chains, score, turn.nuisance, all_clear),
                Self(turn.before),
                Self(turn.after),
            )
        });
        Ok((Self(replay.field()), turns.collect(), replay.notes().to_vec()))
    }

    fn cells(&self) -> Vec<u8> {
        self.0.to_bytes().into()
    }

    fn to(&self, form: &str) -> PyResult<String> {
        let site = match form {
            "text" => return Ok(self.0.to_string()),
            "puyop" => Site::Puyop,
            "ips" => Site::Ips,
            "nexus" => Site::Nexus,
            _ => return Err(PyValueError::new_err("the forms are text, puyop, ips and nexus")),
        };
        Ok(Replay::from(self.0).to_link(site))
    }

    fn svg(&self) -> String {
        gridwright::draw::field(&self.0)
    }

    fn is_dead(&self) -> bool {
        self.0.is_dead()
    }

    fn heights(&self) -> Vec<usize> {
        (0..puyo::Field::WIDTH).map(|column| self.0.height(column)).collect()
    }

    fn simulate(&self) -> (Totals, Self) {
        let mut field = self.0;
        (totals(field.simulate()), Self(field))
    }

    fn steps(&self) -> Vec<(u32, u32, Vec<u32>, u32, Self)> {
        let steps = self.0.steps().into_iter();
        steps
            .map(|step| (step.cleared, step.colors, step.groups, step.score, Self(step.field)))
            .collect()
    }

    fn triggers(&self) -> Vec<(usize, String, u32, u32, u32)> {
        let all = self.0.triggers().into_iter();
        all.map(|it| (it.column, it.color.to_string(), it.count, it.chain.chains, it.chain.score))
            .collect()
    }

    fn placements(&self, axis: usize, child: usize) -> Vec<(usize, usize)> {
        self.0
            .placements(pair(axis, child))
            .map(|it| (it.column(), it.rotation() as usize))
            .collect()
    }

    fn drop_pair(
        &self,
        axis: usize,
        child: usize,
        column: usize,
        rotation: usize,
    ) -> PyResult<Self> {
        let placement = Placement::new(column, Rotation::ALL[rotation]).or_raise()?;
        // Two colours, so that no mirror image is left out.
        if !self.0.placements(pair(0, 1)).any(|legal| legal == placement) {
            return Err(PyValueError::new_err("the pair cannot get there; see placements()"));
        }
        let mut field = self.0;
        field.drop_pair(pair(axis, child), placement);
        Ok(Self(field))
    }

    fn drop_garbage(&self, count: usize, seed: u64) -> Self {
        let mut field = self.0;
        field.drop_garbage(count, seed);
        Self(field)
    }
}

/// `Vec::with_capacity`, raising MemoryError in place of an abort.
fn with_capacity<T>(len: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| PyMemoryError::new_err(()))?;
    Ok(items)
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Fields after their chains. They stay packed until they are asked for.
#[pyclass(module = "gridwright._native", frozen)]
pub struct Batch(Vec<puyo::Field>);

#[pymethods]
impl Batch {
    /// Takes a field a row, and gives the four totals of each field in turn.
    #[staticmethod]
    fn simulate<'py>(
        py: Python<'py>,
        cells: PyReadonlyArray2<u8>,
    ) -> PyResult<(Self, Array<'py, i32>)> {
        /// A block stays in the cache from packing to scoring.
        const BLOCK: usize = 256;
        let len = cells.shape()[0];
        let size = cells.shape()[1].max(1);
        let cells = cells.as_slice()?;
        let mut fields = with_capacity(len)?;
        let mut all = with_capacity(4 * len)?;
        let refused = detached(py, |watch| {
            for block in cells.chunks(BLOCK * size).take_while(|_| !watch.stop()) {
                let start = fields.len();
                for cells in block.chunks_exact(size) {
                    match puyo::Field::from_bytes(cells) {
                        Ok(field) => fields.push(field),
                        Err(error) => return Ok(Some(error)),
                    }
                }
                for chain in puyo::simulate_many(&mut fields[start..]) {
                    let (chains, score, nuisance, all_clear) = totals(chain);
                    all.extend([chains, score, nuisance, all_clear.into()].map(u32::cast_signed));
                }
            }
            Ok(None)
        })?;
        if let Some(error) = refused {
            return Err(PyValueError::new_err(format!("field {}: {error}", fields.len())));
        }
        Ok((Self(fields), all.into_pyarray(py)))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let mut cells = with_capacity(self.0.len())?;
        detached(py, |watch| {
            for block in self.0.chunks(4096).take_while(|_| !watch.stop()) {
                cells.extend(block.iter().map(puyo::Field::to_bytes));
            }
            Ok(())
        })?;
        Ok(cells.into_flattened().into_pyarray(py))
    }
}
